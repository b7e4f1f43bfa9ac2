#include <algorithm>
#include <set>

#include "findings.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

Html categories_html(const Premise& premise) {
  const bool listed = premise.op == Op::in;
  Html words = premise.values.size() == 1 ? (listed ? "is " : "is not ") : (listed ? "is one of " : "is none of ");
  for (const std::string& value : premise.values) {
    words += html(&value == premise.values.data() ? "<q>{}</q>" : ", <q>{}</q>", printable(value));
  }
  return words;
}

Html test_html(const Premise& premise) {
  if (premise.op == Op::less) return "is below " + number_text(premise.value);
  if (premise.op == Op::at_least) return "is at least " + number_text(premise.value);
  if (premise.op == Op::missing) return "is missing";
  if (premise.op == Op::present) return "is not missing";
  return categories_html(premise);
}

std::vector<Html> figure_cells(const ScoredBase& member, RuleIndex rule, bool in_full) {
  const Score& score = telling_score(member);
  const RuleScore& figures = score.rules[rule];
  const auto cell = [&](Share share) {
    return in_full || !share.known() ? share_html(share) : Html(percent_text(share));
  };
  std::vector<Html> cells{count_text(figures.rows), cell(figures.precision)};
  if (score.accuracy.known()) cells.push_back(cell(figures.accuracy));
  if (in_full && member.test)
    cells.front() += html("<small>{} in training</small>", count_text(member.train.rules[rule].rows));
  return cells;
}

Html unused_columns_html(const RunResults& results, const std::vector<ColumnUse>& used) {
  std::set<std::string_view> in_rules;
  for (const ColumnUse& use : used) in_rules.insert(use.name);
  std::vector<std::string> unused;
  for (const std::string& name : results.usable_columns) {
    if (!in_rules.contains(name)) unused.push_back(printable(name));
  }
  if (unused.empty()) return {};
  return html("<p>Not in these rules: {}. The {} may still rely on them.</p>", abridged(unused, 40), results.model);
}

}  // namespace

Html condition_html(const Rule& rule) {
  Html words = rule.premises.empty() ? "always" : "";
  for (const Premise& premise : rule.premises) {
    words +=
        html(words.empty() ? "<i>if</i> <b>{}</b> {}{}" : "<br><i>and</i> <b>{}</b> {}{}", printable(premise.column),
             test_html(premise), premise.or_missing && premise_kind(premise) ? " (or is missing)" : "");
  }
  return words;
}

Html share_html(Share share) {
  if (!share.known()) return "–";
  return html("{}<small>{}</small>", percent_text(share), interval_text(share, "–"));
}

Html rule_table_html(const ScoredBase& member, bool in_full) {
  const RuleBase& base = member.base;
  std::vector<Html> head{"", "Conditions", "Then", member.test ? "Held-out rows" : "Training rows", "Agreement"};
  if (telling_score(member).accuracy.known()) head.emplace_back("Accuracy");
  HtmlRows rows;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const bool is_default = rule == base.rules.size();
    std::vector<Html>& row = rows.emplace_back();
    row.emplace_back(is_default ? "" : std::to_string(rule + 1));
    row.push_back(is_default ? html("<i>otherwise</i>") : condition_html(base.rules[rule]));
    row.emplace_back(printable(class_of(base, rule)));
    for (Html& cell : figure_cells(member, rule, in_full)) row.push_back(std::move(cell));
  }
  return html("<div class=rules>{}</div>", html_table(head, rows, "lllrrr"));
}

Html columns_html(const RunResults& results) {
  std::vector<ColumnUse> used = columns_of(results.chosen().base);
  std::ranges::stable_sort(used, std::greater(), &ColumnUse::premises);
  HtmlRows rows;
  for (const ColumnUse& use : used) {
    std::vector<std::string> rules(use.rules.size());
    std::ranges::transform(use.rules, rules.begin(), [](RuleIndex rule) { return std::to_string(rule + 1); });
    rows.push_back({printable(use.name), count_text(use.premises), abridged(rules, 20)});
  }
  Html part = used.empty() ? html("<p>None.</p>") : html_table({"Column", "Premises", "In rules"}, rows, "lrl");
  part += unused_columns_html(results, used);
  return part;
}

}  // namespace rulegen
