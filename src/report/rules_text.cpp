#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "figure_tables.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/report/wording.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

/// The first columns as `leading` says, and the figures after them to the right.
std::string figures_text(const TextRows& rows, std::string leading) {
  leading.resize(rows.front().size(), 'r');
  return aligned_text(rows, leading);
}

std::string paragraph_text(const std::vector<std::string>& lines, std::string_view prefix = "") {
  std::string text = lines.empty() ? "" : "\n";
  for (const std::string& line : lines) text.append(prefix).append(printable(line)).push_back('\n');
  return text;
}

/// A rule's premises, on as many lines as keep the table within a terminal's width.
std::vector<std::string> condition_lines(const RuleBase& base, RuleIndex rule, const Layout& layout) {
  constexpr std::size_t width = 60;
  if (rule == base.rules.size()) return {default_word(base)};
  if (base.rules[rule].premises.empty()) return {"always"};
  std::vector<std::string> lines;
  for (const Phrase& phrase : phrases_of(base.rules[rule], layout, base.scores)) {
    const std::string text = (lines.empty() ? "if " : " and ") + phrase_text(phrase);
    if (lines.empty() || lines.back().size() + text.size() > width) lines.emplace_back(lines.empty() ? "" : "  ");
    lines.back() += text;
  }
  return lines;
}

std::string rule_table_text(const RuleBase& base, const std::vector<FigureColumn>& columns, const Viewpoint& view) {
  std::string text;
  for (const Scorecard& score : base.scores) {
    for (const std::string& line : score_lines(score, view.layout, view.seen)) text += line + '\n';
    text += '\n';
  }
  TextRows rows{{"", "", "then"}};
  for (const FigureColumn& column : columns) rows.back().push_back(column.name);
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const std::size_t first = rows.size();
    for (const std::string& line : condition_lines(base, rule, view.layout)) rows.push_back({"", line});
    if (rule < base.rules.size()) rows[first][0] = std::to_string(rule + 1);
    rows.back().push_back(conclusion_text(conclusion_of(base, rule)));
    for (const FigureColumn& column : columns) rows.back().push_back(column.cells[rule].text);
  }
  text += figures_text(rows, "rll") + '\n';
  for (const FigureColumn& column : columns) text += capitalised(column.name) + ": " + column.meaning + '\n';
  return text;
}

/// `beside` is the training rows' score, when `score` is on held-out rows.
std::string totals_text(const RuleBase& base, const Score& score, std::string_view which_rows, const Score* beside,
                        const Viewpoint& view) {
  const std::vector<Total> totals = totals_of(base, score, view);
  const std::vector<Total> others =
      beside != nullptr ? totals_of(base, *beside, view) : decltype(totals)(totals.size());
  TextRows rows{{"On " + count_text(score.rows, which_rows), "", base.gives_numbers() ? "" : "95% interval",
                 beside != nullptr ? "training" : ""}};
  for (std::size_t i = 0; i < totals.size(); ++i) {
    if (!totals[i].value && !others[i].value) continue;
    rows.push_back({"  " + totals[i].name, totals[i].shown.text, totals[i].shown.interval,
                    others[i].value ? others[i].shown.text : ""});
  }
  return rows.size() == 1 ? "" : '\n' + figures_text(rows, "l");
}

std::string class_table_text(const RuleBase& base, const Score& score, const Viewpoint& view) {
  constexpr std::size_t most = 30;
  const std::vector<std::size_t> shown = classes_to_show(score, most);
  const std::vector<FigureColumn> columns = class_columns(base, score, view, shown);
  if (columns.empty()) return "";
  TextRows rows{{view.decision.bands.empty() ? "  class" : "  band"}};
  for (const FigureColumn& column : columns) rows.back().push_back(column.name);
  for (std::size_t i = 0; i < shown.size(); ++i) {
    rows.push_back({"  " + printable(score.classes[shown[i]].name)});
    for (const FigureColumn& column : columns) rows.back().push_back(column.cells[i].text);
  }
  std::string text = '\n' + figures_text(rows, "l");
  if (score.classes.size() > most)
    text += fmt::format("  These are the worst {} of {} classes.\n", most, score.classes.size());
  return text;
}

/// Adds the leading figures, one list for each row after the headings, as columns.
void add_total_columns(TextRows& rows, const std::vector<std::vector<Total>>& totals) {
  for (std::size_t i = 0; i < totals.front().size(); ++i) {
    const auto is_known = [&](const std::vector<Total>& of_row) { return of_row[i].value.has_value(); };
    if (totals.front()[i].heading.empty() || std::ranges::none_of(totals, is_known)) continue;
    rows.front().push_back(totals.front()[i].heading);
    for (std::size_t row = 0; row < totals.size(); ++row) rows[row + 1].push_back(totals[row][i].shown.text);
  }
}

/// The recommended member, the largest, and those nearest below a few multiples of the recommended size.
std::set<std::size_t> ladder_members(const RunResults& results) {
  std::set<std::size_t> members{results.recommended, results.front.size() - 1};
  const std::size_t size = results.chosen().base.size();
  for (const std::size_t most : {size / 4, size / 2, size * 3 / 4, size * 2, size * 4}) {
    const auto above =
        std::ranges::upper_bound(results.front, most, {}, [](const ScoredBase& member) { return member.base.size(); });
    if (above != results.front.begin() && above[-1].base.size() > 0) members.insert(above - results.front.begin() - 1);
  }
  return members;
}

std::string ladder_text(const RunResults& results, const Viewpoint& view) {
  const std::set<std::size_t> members = ladder_members(results);
  if (members.size() < 2) return "";
  TextRows rows{{"  premises", "rules"}};
  std::vector<std::vector<Total>> totals;
  for (const std::size_t index : members) {
    const ScoredBase& member = results.front[index];
    rows.push_back({count_text(member.base.size()), count_text(member.base.rules.size())});
    totals.push_back(totals_of(member.base, reported_score(member), view));
  }
  add_total_columns(rows, totals);
  rows.front().emplace_back();
  rows[1 + std::distance(members.begin(), members.find(results.recommended))].emplace_back("recommended");
  return fmt::format("\nOther sizes, on the {} rows\n{}To take one: rulegen export front.json --premises N --to json\n",
                     results.chosen().test ? "held-out" : "training", figures_text(rows, ""));
}

std::string groups_text(const Evaluation& evaluation, const Viewpoint& view) {
  if (evaluation.groups.empty()) return "";
  TextRows rows{{"By " + printable(evaluation.by), "rows"}};
  std::vector<std::vector<Total>> totals;
  for (const auto& [name, score] : evaluation.groups) {
    rows.push_back({"  " + printable(name), count_text(score.rows)});
    totals.push_back(group_totals(evaluation.base, score, view));
  }
  add_total_columns(rows, totals);
  return '\n' + figures_text(rows, "l");
}

std::string paper_text(const Facts& facts) {
  TextRows rows;
  for (const auto& [name, value] : facts) rows.push_back({"  " + printable(name), printable(value)});
  return rows.empty() ? "" : "\nThe paper's measures, which are not accuracies\n" + aligned_text(rows, "ll");
}

std::string heading_text(const RuleBase& base, std::string_view target, const Viewpoint& view) {
  std::string text;
  for (const std::string& sentence : decision_sentences(view)) text += sentence + '\n';
  const char* reading = base.rules.empty() && base.size() > 0 ? "" : " The first rule that holds decides.";
  if (base.standalone())
    reading = " Each holds by itself, in any order. A row is undecided when none holds, or two disagree.";
  return fmt::format("{}{}{}{}{}.{}\n\n", text, text.empty() ? "" : "\n", size_text(base),
                     target.empty() ? "" : " for ", printable(target), reading);
}

}  // namespace

std::string rules_text(const RunResults& results) {
  const auto& [base, train, test] = results.chosen();
  const Viewpoint view(results);
  std::string text = heading_text(base, results.layout.target, view) +
                     rule_table_text(base, rule_columns(base, train, train, view, "training row"), view);
  const auto is_unused = [&base = base](const RuleScore& rule) { return rule_share(base, rule).hits == 0; };
  if (std::any_of(train.rules.begin(), train.rules.end() - 1, is_unused)) {
    text += "A rule with 0 rows is for cases that the training rows lack; rules.min_support forbids such rules.\n";
  }
  text += paragraph_text(results.hints);
  if (!results.reason.empty()) text += "\nWhy this rule base? " + printable(results.reason) + '\n';
  text += ladder_text(results, view);
  text += test ? totals_text(base, *test, "held-out row", &train, view)
               : totals_text(base, train, "training row", nullptr, view);
  text += class_table_text(base, reported_score(results.chosen()), view);
  if (const std::string overlooked = overlooked_sentence(results); !overlooked.empty())
    text += '\n' + overlooked + '\n';
  return text + paper_text(results.paper) + paragraph_text(run_warnings(results), "Warning: ");
}

std::string evaluation_text(const Evaluation& evaluation) {
  const RuleBase& base = evaluation.base;
  const Score& score = evaluation.score;
  const Viewpoint view(evaluation);
  std::vector<FigureColumn> columns = rule_columns(base, score, score, view, "row");
  FigureColumn moved{"moved", "its share of the rows less its share in training, in percentage points."};
  for (const double change : moved_shares(evaluation))
    moved.cells.push_back({std::abs(change) < 0.0005 ? "0.0" : fmt::format("{:+.1f}", 100 * change)});
  if (!moved.cells.empty()) columns.push_back(std::move(moved));
  return heading_text(base, "", view) + rule_table_text(base, columns, view) +
         totals_text(base, score, "row", nullptr, view) + class_table_text(base, score, view) +
         groups_text(evaluation, view) + paragraph_text(evaluation_warnings(evaluation), "Warning: ");
}

}  // namespace rulegen
