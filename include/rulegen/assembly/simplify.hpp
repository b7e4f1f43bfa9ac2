#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rulegen/rules/limits.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// What the simplifier did to one rule base.
struct Simplification {
  std::size_t rules_before = 0;
  std::size_t premises_before = 0;
  std::vector<Rule> removed;  ///< Rules of the input that the result does not have, as they were.
  std::vector<Rule> added;    ///< The shorter or merged rules that stand for them.
  /// Proved for each run of rules of one class: given the other rules, no fewer premises can do its work.
  bool proven_minimal = false;

  /// Adds what was done to another part of the same rules.
  void add(const Simplification& part);
};

struct Simplified {
  RuleBase base;
  Simplification changes;
};

/// A rule base that gives the same class as `base` on every possible row, missing cells and unseen categories included.
/// It is never larger, keeps every limit that `base` keeps, uses only thresholds and categories that `base` uses, and
/// has its premises in reading order. Throws InputError when a column is used both as a number and as a category,
/// and std::logic_error if the independent check finds a difference.
Simplified simplify(const RuleBase& base, const RuleLimits& limits, std::uint64_t steps);

}  // namespace rulegen
