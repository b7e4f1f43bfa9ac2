#include <fmt/format.h>

#include <algorithm>

#include "findings.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/report/wording.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

using TextRows = std::vector<std::vector<std::string>>;

/// A rule's premises, on as many lines as keep the table within a terminal's width.
std::vector<std::string> condition_lines(const Rule& rule, const Layout& layout) {
  constexpr std::size_t width = 60;
  if (rule.premises.empty()) return {"always"};
  std::vector<std::string> lines;
  for (const Phrase& phrase : phrases_of(rule, layout)) {
    const std::string text = (lines.empty() ? "if " : " and ") + phrase_text(phrase);
    if (lines.empty() || lines.back().size() + text.size() > width) lines.emplace_back(lines.empty() ? "" : "  ");
    lines.back() += text;
  }
  return lines;
}

std::string rule_table_text(const RuleBase& base, const Score& score, const Layout& layout) {
  TextRows rows{{"", "", "then", "rows"}};
  if (score.fidelity.known()) rows.back().emplace_back("precision");
  if (score.accuracy.known()) rows.back().emplace_back("accuracy");
  for (RuleIndex rule = 0; rule <= base.rules.size(); ++rule) {
    const bool is_default = rule == base.rules.size();
    const std::size_t first = rows.size();
    for (const auto& line :
         is_default ? std::vector<std::string>{"otherwise"} : condition_lines(base.rules[rule], layout)) {
      rows.push_back({"", line});
    }
    if (!is_default) rows[first][0] = std::to_string(rule + 1);
    const RuleScore& figures = score.rules[rule];
    rows.back().push_back(printable(class_of(base, rule)));
    rows.back().push_back(count_text(figures.rows));
    if (score.fidelity.known()) rows.back().push_back(percent_text(figures.precision));
    if (score.accuracy.known()) rows.back().push_back(percent_text(figures.accuracy));
  }
  return aligned_text(rows, "rllrrr");
}

std::string legend_text(const Score& score, std::string_view which_rows, std::string_view model) {
  std::string text = fmt::format("Rows: of the {}, those that the rule decides.", count_text(score.rows, which_rows));
  if (score.fidelity.known()) text += fmt::format("\nPrecision: the share of them on which the {} agrees.", model);
  if (score.accuracy.known()) text += "\nAccuracy: the share of them on which the label agrees.";
  return text + '\n';
}

/// `beside` is the training rows' score, when `score` is on held-out rows.
std::string totals_text(const Score& score, std::string_view which_rows, const Score* beside, std::string_view model) {
  TextRows rows{{"On " + count_text(score.rows, which_rows), "", "95% interval", beside != nullptr ? "training" : ""}};
  const auto add = [&](const std::string& name, Share Score::*figure) {
    const Share share = score.*figure;
    const Share other = beside != nullptr ? beside->*figure : Share{};
    if (!share.known() && !other.known()) return;
    rows.push_back({"  " + name, percent_text(share), share.known() ? interval_text(share, "-") : "",
                    other.known() ? percent_text(other) : ""});
  };
  add(fmt::format("fidelity to the {}", model), &Score::fidelity);
  add("accuracy of the rules", &Score::accuracy);
  add(fmt::format("accuracy of the {}", model), &Score::network_accuracy);
  return rows.size() == 1 ? "" : '\n' + aligned_text(rows, "lrrr");
}

std::string class_table_text(const Score& score, std::string_view model) {
  constexpr std::size_t most = 30;
  const bool answered = score.fidelity.known();
  if (!answered && !score.accuracy.known()) return "";
  TextRows rows{{"  class", "by the rules", answered ? fmt::format("by the {}", model) : "by label",
                 answered ? "fidelity" : "coverage"}};
  for (const std::size_t id : classes_to_show(score, most)) {
    const ClassScore& of = score.classes[id];
    const Share share = answered ? of.fidelity : of.coverage;
    rows.push_back({"  " + printable(of.name), count_text(of.predicted), count_text(share.rows), percent_text(share)});
  }
  std::string text = '\n' + aligned_text(rows, "lrrr");
  if (score.classes.size() > most)
    text += fmt::format("  These are the worst {} of {} classes.\n", most, score.classes.size());
  return text;
}

std::string paper_text(const Facts& facts) {
  TextRows rows;
  for (const auto& [name, value] : facts) rows.push_back({"  " + printable(name), printable(value)});
  return rows.empty() ? "" : "\nThe paper's measures, which are not accuracies\n" + aligned_text(rows, "ll");
}

std::string warnings_text(const std::vector<std::string>& warnings) {
  std::string text = warnings.empty() ? "" : "\n";
  for (const std::string& warning : warnings) text += "Warning: " + warning + '\n';
  return text;
}

std::string heading_text(const RuleBase& base, std::string_view target) {
  return fmt::format("{}{}{}. The first rule that holds decides.\n\n", size_text(base), target.empty() ? "" : " for ",
                     printable(target));
}

}  // namespace

std::string rules_text(const RunResults& results) {
  const auto& [base, train, test] = results.chosen();
  std::string text = heading_text(base, results.layout.target) + rule_table_text(base, train, results.layout);
  text += '\n' + legend_text(train, "training row", results.model);
  if (std::ranges::count(train.rules.begin(), train.rules.end() - 1, 0U, &RuleScore::rows) > 0) {
    text += "A rule with 0 rows is for cases that the training rows lack; rules.min_support forbids such rules.\n";
  }
  if (!results.reason.empty()) text += "\nWhy this rule base? " + printable(results.reason) + '\n';
  text += test ? totals_text(*test, "held-out row", &train, results.model)
               : totals_text(train, "training row", nullptr, results.model);
  text += class_table_text(reported_score(results.chosen()), results.model);
  return text + paper_text(results.paper) + warnings_text(run_warnings(results));
}

std::string evaluation_text(const Evaluation& evaluation) {
  const auto& [base, score, model, warnings, layout, unseen_rows] = evaluation;
  return heading_text(base, "") + rule_table_text(base, score, layout) + '\n' + legend_text(score, "row", model) +
         totals_text(score, "row", nullptr, model) + class_table_text(score, model) +
         warnings_text(all_warnings(score, model, warnings));
}

}  // namespace rulegen
