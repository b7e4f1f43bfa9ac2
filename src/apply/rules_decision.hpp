#pragma once

#include <string>

#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// The class that the rules' decision is on, or else the rarer of two that they gave in training. Empty if unknown.
std::string class_acted_on(const RuleFile& rules);

/// The decision by which a model is compared with these rules: their own, with any cut-off, bands or class that `asked`
/// has in its place. Throws InputError when its outcomes could not be the rules'.
Decision decision_to_compare_by(const Decision& asked, const RuleFile& rules);

/// Whether the decision is taken from a model's number, and not from its classes.
inline bool is_on_number(const Decision& decision) { return decision.class_name.empty() && !decision.likeliest(); }

}  // namespace rulegen
