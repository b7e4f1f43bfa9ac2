#pragma once

#include <span>
#include <string>
#include <vector>

#include "rulegen/assembly/assemble.hpp"

namespace rulegen {

/// What the paper's stages 3 and 4 make of an unordered set of rules.
struct PaperChoice {
  std::vector<Rule> rules;  ///< The most precise first.
  /// The empty rule base, then the first rule, the first two and so on, while the limits on size allow.
  std::vector<RuleBase> lists;
  Simplification changes;
  std::vector<std::string> warnings;
};

PaperChoice choose_as_in_paper(std::span<const Rule> rules, const ClassifiedRows& training, const RuleLimits& limits,
                               const AssemblyOptions& options);

}  // namespace rulegen
