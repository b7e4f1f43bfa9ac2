#pragma once

#include <cstdint>

#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

enum class Equivalence { same, different, undecided };

/// Whether two ordered lists give the same class on every possible row, with missing cells and unseen categories. It is
/// exact, and shares no code with the simplifier, whose results it checks. Rules that the two have in common, however
/// written, cost none of the `steps`.
Equivalence check_equivalence(const RuleBase& one, const RuleBase& other, std::uint64_t steps);

}  // namespace rulegen
