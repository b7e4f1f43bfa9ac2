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
  table.flag("rules.standalone", standalone, false,
             "Find rules that each hold alone, in any order, and leave the other rows undecided.");
  table.number("rules.min_agreement", min_agreement, 0.98, {0.5, 1},
               "For standalone rules: the least agreement with the model, of each rule and of all decided rows.");
  table.choice("rules.scores", scores, ScoreUse::automatic, {"auto", "false", "true", "points"},
               "Let rules use scores, which add up weighted columns and points for premises. With points, a score has "
               "only whole points. auto is true for numbers and false for classes.");
}

bool RuleLimits::allow(const RuleBase& base) const {
  const auto short_enough = [&](const Rule& rule) { return rule.size() <= max_premises; };
  return base.size() <= max_total_premises && std::ranges::all_of(base.rules, short_enough) && allow_list(base.rules);
}

}  // namespace rulegen
