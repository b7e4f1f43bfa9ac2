#include <algorithm>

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
  if (!phrase.count.empty()) return html("{} hold: {}", phrase.count, subject);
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

/// Beyond this, a table gets a search box, and shows its later rules only when asked to.
constexpr std::size_t most_rules_at_a_glance = 20;
constexpr std::size_t most_rules_at_once = 200;  // As in style.css and run.js.

Html rule_controls_html(std::size_t rules) {
  if (rules <= most_rules_at_a_glance) return {};
  return html(
      R"(<p class="screen controls"><label>Find rules <input type=search placeholder="column, value or class"></label> )"
      "<output></output> {}</p>",
      rules > most_rules_at_once ? html("<button>Show all, not just the first {}</button>", most_rules_at_once)
                                 : Html());
}

}  // namespace

Html condition_html(const Rule& rule, const Layout& layout, std::span<const Scorecard> scores) {
  Html words = rule.premises.empty() ? "always" : "";
  for (const Phrase& phrase : phrases_of(rule, layout, scores)) {
    words += html(words.empty() ? "<i>if</i> {}{}" : " <br><i>and</i> {}{}", phrase_html(phrase),
                  phrase.or_missing ? " (or is missing)" : "");
  }
  return words;
}

Html figure_html(const ShownFigure& figure) {
  return figure.interval.empty() ? Html(figure.text) : html("{}<small>{}</small>", figure.text, figure.interval);
}

Html legend_html(const std::vector<FigureColumn>& columns) {
  Html legend;
  for (const FigureColumn& column : columns) {
    if (!column.meaning.empty()) legend += html("<b>{}</b>: {}\n", capitalised(column.name), column.meaning);
  }
  return legend;
}

const char* reported_rows(const ScoredBase& member) { return member.test ? "held-out row" : "training row"; }

Html rule_base_html(const ScoredBase& member, const Viewpoint& view) {
  const RuleBase& base = member.base;
  const std::vector<FigureColumn> columns =
      rule_columns(base, reported_score(member), member.train, view, reported_rows(member));
  std::vector<Html> head{"", "Conditions", "Then"};
  Html names;  // On a narrow screen, style.css puts each figure's name above it.
  for (const FigureColumn& column : columns) {
    head.emplace_back(capitalised(head.size() == 3 ? reported_rows(member) + std::string("s") : column.name));
    names += html("--name-{}:'{}';", head.size(), capitalised(column.name));
  }
  HtmlRows rows;
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const bool is_default = rule == base.rules.size();
    std::vector<Html>& row = rows.emplace_back();
    row.emplace_back(is_default ? "" : std::to_string(rule + 1));
    row.push_back(is_default ? html("<i>{}</i>", default_word(base))
                             : condition_html(base.rules[rule], view.layout, base.scores));
    row.emplace_back(conclusion_text(conclusion_of(base, rule)));
    for (const FigureColumn& column : columns) row.push_back(figure_html(column.cells[rule]));
    if (member.test)
      row[3] += html("<small>{} in training</small>", count_text(rule_share(base, member.train.rules[rule]).hits));
  }
  Html scores;
  for (const Scorecard& score : base.scores) scores += scorecard_html(score, view);
  return html(R"({}<div class="rules{}" style="{}">{}{}</div><p class=note>{}{}</p>)", scores,
              base.rules.size() > most_rules_at_once ? " folded" : "", names, rule_controls_html(base.rules.size()),
              html_table(head, rows, "lll" + std::string(columns.size(), 'r')), legend_html(columns),
              base.gives_numbers() ? "" : "The ranges are 95% intervals: the fewer the rows, the wider the range.");
}

}  // namespace rulegen
