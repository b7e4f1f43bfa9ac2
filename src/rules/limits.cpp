#include "rulegen/rules/limits.hpp"

namespace rulegen {

void RuleLimits::declare(SettingTable& table) {
  table.number("rules.max_total_premises", max_total_premises, 64, {1, 2048},
               "The largest rule base that the search looks for. A list of categories counts one for each.");
  table.number("rules.max_rules", max_rules, 2048, {1, 2048}, "The most rules in a rule base, the default apart.");
  table.number("rules.max_premises", max_premises, 32, {1, 2048}, "The most premises in one rule.");
  table.number("rules.min_support", min_support, 0, {0, 1},
               "The least share of the training rows that each rule must decide.");
  table.flag("rules.grouped", grouped, false,
             "Keep each class's rules together, so that their order within the class does not matter.");
  table.list("rules.exclude", exclude, "Columns that the network sees but rules may not use.");
}

bool RuleLimits::allow(const RuleBase& base) const {
  const auto short_enough = [&](const Rule& rule) { return rule.size() <= max_premises; };
  return base.size() <= max_total_premises && std::ranges::all_of(base.rules, short_enough) && allow_list(base.rules);
}

}  // namespace rulegen
