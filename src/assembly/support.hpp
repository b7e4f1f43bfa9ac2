#pragma once

#include <optional>

#include "rulegen/data/table.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// Finds the rules that decide too few training rows: less than `rules.min_support` of them, or none. A rule that only
/// queries reach describes rows that nobody has seen, and a reader could not check it.
class Support {
 public:
  Support(const Table& table, double min_support);

  bool suffices(const RuleBase& base) const { return weak_rules(base).empty(); }
  RuleBase without_weak_rules(RuleBase base) const;

 private:
  /// Those to drop next, rising. The number of rules stands for a default that no row reaches.
  std::vector<std::size_t> weak_rules(const RuleBase& base) const;
  std::vector<std::size_t> weak_rules_in(const Table& table, const RuleBase& base) const;

  const Table& table_;
  double least_;
  std::optional<Table> spread_;  ///< A few rows of a long table, which mostly settle the question.
};

}  // namespace rulegen
