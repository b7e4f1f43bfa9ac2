#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "findings.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/results.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {
namespace {

/// Rounded to six decimals for readers of the file, but to 1 only when every row counts.
std::optional<double> stored_share(Share share) {
  if (!share.known()) return std::nullopt;
  return std::min(std::round(share.value() * 1e6) / 1e6, share.hits < share.rows ? 0.999999 : 1);
}

/// To six digits, for readers of the file.
double stored_number(double number) { return parse_number(fmt::format("{:.6g}", number)).value_or(0); }

RuleFigures stored_figures(const RuleBase& base, const RuleScore& rule, bool is_default) {
  // Standalone rules have no order, so the rows that one decides first mean nothing.
  if (base.standalone() && !is_default) {
    return {rule.alone.share.hits, stored_share(rule.alone.precision), stored_share(rule.alone.accuracy)};
  }
  RuleFigures figures{rule.rows, stored_share(rule.precision), stored_share(rule.accuracy)};
  if (!is_default) {
    figures.alone = stored_share(rule.alone.precision);
    figures.needs_rules_above = needs_rules_above(base, rule);
  }
  if (rule.given.known()) {
    figures.lowest = stored_number(rule.given.low);
    figures.highest = stored_number(rule.given.high);
  }
  if (rule.from_network.known()) figures.difference = stored_number(rule.from_network.typical());
  return figures;
}

StoredBase stored_base(const ScoredBase& member, Extent usual) {
  StoredBase stored{.base = member.base, .fidelity = stored_share(member.train.fidelity)};
  for (const RuleScore& rule : member.train.rules) {
    stored.figures.push_back(stored_figures(member.base, rule, &rule == &member.train.rules.back()));
  }
  if (member.base.standalone()) stored.rows = member.train.rows;
  if (member.base.gives_numbers() && usual.known()) stored.model_range = {usual.low, usual.high};
  return stored;
}

std::string stored_json(const RunResults& results, std::span<const ScoredBase> members, bool front) {
  RuleFile file{.front = front, .layout = results.layout, .unfinished = results.unfinished, .seen = results.seen};
  file.decision = results.decision;
  std::erase(file.layout.missing, "");
  for (const ScoredBase& member : members) file.members.push_back(stored_base(member, results.usual));
  file.layout.classes.clear();  // The scores have the model's classes too, in the order of its outputs.
  for (const ClassScore& of : results.chosen().train.classes) file.layout.classes.push_back(of.name);
  return rule_file_json(file);
}

}  // namespace

std::string rules_json(const RunResults& results) { return stored_json(results, {&results.chosen(), 1}, false); }

std::string front_json(const RunResults& results) { return stored_json(results, results.front, true); }

}  // namespace rulegen
