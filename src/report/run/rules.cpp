#include <algorithm>
#include <set>

#include "findings.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/report/wording.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

Html categories_html(const Phrase& phrase) {
  const bool listed = phrase.form == Phrase::Form::among;
  Html words = phrase.values.size() == 1 ? (listed ? "is " : "is not ") : (listed ? "is one of " : "is none of ");
  for (const std::string& value : phrase.values) {
    words += html(&value == phrase.values.data() ? "<q>{}</q>" : ", <q>{}</q>", printable(value));
  }
  return words;
}

Html phrase_html(const Phrase& phrase) {
  using Form = Phrase::Form;
  Html subject = html("<b>{}</b>", printable(phrase.subject));
  switch (phrase.form) {
    case Form::below:
      return html("{} is below {}", subject, phrase.values.front());
    case Form::at_least:
      return html("{} is at least {}", subject, phrase.values.front());
    case Form::before:
      return html("{} is before {}", subject, phrase.values.front());
    case Form::on_or_after:
      return html("{} is on or after {}", subject, phrase.values.front());
    case Form::among:
    case Form::outside:
      return html("{} {}", subject, categories_html(phrase));
    case Form::missing:
      return html("{} is missing", subject);
    case Form::present:
      return html("{} is not missing", subject);
    case Form::no:
      return html("not {}", subject);
    case Form::yes:
      break;
  }
  return subject;
}

std::vector<Html> figure_cells(const ScoredBase& member, RuleIndex rule, bool in_full) {
  const Score& score = reported_score(member);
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

Html condition_html(const Rule& rule, const Layout& layout) {
  Html words = rule.premises.empty() ? "always" : "";
  for (const Phrase& phrase : phrases_of(rule, layout)) {
    words += html(words.empty() ? "<i>if</i> {}{}" : "<br><i>and</i> {}{}", phrase_html(phrase),
                  phrase.or_missing ? " (or is missing)" : "");
  }
  return words;
}

Html share_html(Share share) {
  if (!share.known()) return "–";
  return html("{}<small>{}</small>", percent_text(share), interval_text(share, "–"));
}

Html rule_table_html(const ScoredBase& member, const Layout& layout, bool in_full) {
  const RuleBase& base = member.base;
  std::vector<Html> head{"", "Conditions", "Then", member.test ? "Held-out rows" : "Training rows", "Agreement"};
  if (reported_score(member).accuracy.known()) head.emplace_back("Accuracy");
  HtmlRows rows;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const bool is_default = rule == base.rules.size();
    std::vector<Html>& row = rows.emplace_back();
    row.emplace_back(is_default ? "" : std::to_string(rule + 1));
    row.push_back(is_default ? html("<i>otherwise</i>") : condition_html(base.rules[rule], layout));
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
