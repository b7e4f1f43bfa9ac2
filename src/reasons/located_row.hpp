#pragma once

#include <vector>

#include "rule_set.hpp"

namespace rulegen::reasons {

/// A row in the terms of RuleStates.
struct LocatedRow {
  std::vector<std::size_t> states;  ///< For each variable.
  std::vector<double> numbers;      ///< For each variable; NaN for a missing cell and for a category.
  RuleSet holding;
  std::size_t decider = 0;
};

}  // namespace rulegen::reasons
