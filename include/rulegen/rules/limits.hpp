#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// `automatic` is yes for numbers and no for classes. `points` allows only whole points for premises that hold.
enum class ScoreUse { automatic, no, yes, points };

/// What the user asks of every rule base on the front.
struct RuleLimits {
  std::size_t max_total_premises;
  std::size_t max_rules;
  std::size_t max_premises;
  double min_support;
  bool grouped;
  std::vector<std::string> exclude;
  bool standalone;
  double min_agreement;
  ScoreUse scores;

  void declare(SettingTable& table);
  bool uses_scores(bool for_numbers) const {
    return scores == ScoreUse::automatic ? for_numbers : scores != ScoreUse::no;
  }
  /// Checks the limits that need no data: the three sizes and the grouping.
  bool allow(const RuleBase& base) const;
  /// Checks the number of rules and their grouping. It is a template so that the search can check its genes too.
  template <class AnyRule>
  bool allow_list(const std::vector<AnyRule>& rules) const {
    for (auto rule = rules.begin(); grouped && rule != rules.end(); ++rule) {
      const bool starts_group = rule == rules.begin() || (rule - 1)->then != rule->then;
      if (starts_group && std::ranges::find(rules.begin(), rule, rule->then, &AnyRule::then) != rule) return false;
    }
    return rules.size() <= max_rules;
  }
};

}  // namespace rulegen
