#pragma once

#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// What the user asks of every rule base on the front.
struct RuleLimits {
  std::size_t max_total_premises;
  std::size_t max_rules;
  std::size_t max_premises;
  double min_support;
  bool grouped;
  std::vector<std::string> exclude;

  void declare(SettingTable& table);
  /// Checks the limits that need no data: the three sizes and the grouping.
  bool allow(const RuleBase& base) const;
};

}  // namespace rulegen
