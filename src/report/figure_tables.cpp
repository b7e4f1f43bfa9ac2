#include "figure_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "rulegen/report/text.hpp"

namespace rulegen {
namespace {

ShownFigure shown_figure(const Share& share) {
  return {percent_text(share), share.known() ? interval_text(share) : ""};
}
ShownFigure shown_figure(std::uint64_t count) { return {count_text(count)}; }
ShownFigure shown_figure(std::string text) { return {std::move(text)}; }

/// Adds a column with the `figure` of each item, unless none of them has one.
template <class Items, class Figure>
void add_column(std::vector<FigureColumn>& columns, const Items& items, std::string name, std::string meaning,
                Figure figure) {
  FigureColumn column{std::move(name), std::move(meaning)};
  for (const auto& item : items) column.cells.push_back(shown_figure(std::invoke(figure, item)));
  if (std::ranges::any_of(column.cells, [](const ShownFigure& cell) { return cell.text != "-"; }))
    columns.push_back(std::move(column));
}

void add_number_columns(std::vector<FigureColumn>& columns, const Score& score, const Viewpoint& view) {
  Extent all;
  for (const RuleScore& rule : score.rules) {
    if (rule.given.known()) all.add(rule.given.low), all.add(rule.given.high);
  }
  add_column(columns, score.rules, "range", "from the least to the greatest number that it gives them.",
             [&](const RuleScore& rule) { return extent_text(rule.given, all.high - all.low); });
  const auto differences = view.answered ? &RuleScore::from_network : &RuleScore::from_labels;
  add_column(columns, score.rules, "typical",
             fmt::format("its mean difference from the {}, up or down.", view.answered ? view.model : "labels"),
             [&](const RuleScore& rule) {
               return (rule.*differences).known() ? amount_text((rule.*differences).typical(), 0) : "-";
             });
  add_column(columns, score.rules, "worst", "the greatest such difference.", [&](const RuleScore& rule) {
    return (rule.*differences).known() ? amount_text((rule.*differences).worst(), 0) : "-";
  });
}

void add_alone_column(std::vector<FigureColumn>& columns, const RuleBase& base, const Score& score,
                      const Score& marked_by, const Viewpoint& view) {
  if (base.rules.size() < 2 || (!score.fidelity.known() && !score.accuracy.known())) return;
  FigureColumn alone{"alone", fmt::format("its {} on all rows where it holds, as if it were the only rule.",
                                          view.answered ? "precision" : "accuracy")};
  bool marked = false;
  for (std::size_t rule = 0; rule < base.rules.size(); ++rule) {
    const RuleScore::Alone& figures = score.rules[rule].alone;
    alone.cells.push_back(shown_figure(view.answered ? figures.precision : figures.accuracy));
    if (!needs_rules_above(base, marked_by.rules[rule])) continue;
    alone.cells.back().text.insert(0, "* ");
    marked = true;
  }
  alone.cells.emplace_back();
  if (marked) alone.meaning += " Do not quote a rule marked * without the rules above it.";
  columns.push_back(std::move(alone));
}

}  // namespace

const Share& rule_share(const RuleBase& base, const RuleScore& rule) {
  return base.standalone() ? rule.alone.share : rule.share;
}

std::vector<FigureColumn> rule_columns(const RuleBase& base, const Score& score, const Score& marked_by,
                                       const Viewpoint& view, std::string_view which_rows) {
  const bool alone = base.standalone();
  std::vector<FigureColumn> columns;
  add_column(columns, score.rules, "rows",
             fmt::format("of the {}, {}.", count_text(score.rows, which_rows),
                         alone ? "all on which the rule holds" : "those that the rule decides"),
             [&](const RuleScore& rule) { return rule_share(base, rule).hits; });
  if (base.gives_numbers()) {
    add_number_columns(columns, score, view);
    return columns;
  }
  add_column(columns, score.rules, alone ? "agreement" : "precision",
             fmt::format("the share of them on which the {} agrees.", view.model),
             [&](const RuleScore& rule) { return alone ? rule.alone.precision : rule.precision; });
  add_column(columns, score.rules, "accuracy", "the share of them on which the label agrees.",
             [&](const RuleScore& rule) { return alone ? rule.alone.accuracy : rule.accuracy; });
  if (!alone) add_alone_column(columns, base, score, marked_by, view);
  return columns;
}

std::vector<double> moved_shares(const Evaluation& evaluation) {
  const std::vector<std::uint64_t>& before = evaluation.training_rows;
  const std::uint64_t total = evaluation.training_total;
  if (before.size() != evaluation.score.rules.size() || total == 0) return {};
  std::vector<double> moved;
  for (std::size_t rule = 0; rule < before.size(); ++rule) {
    const Share now{rule_share(evaluation.base, evaluation.score.rules[rule]).hits, evaluation.score.rows};
    moved.push_back(now.value() - Share{before[rule], total}.value());
  }
  return moved;
}

std::vector<std::size_t> classes_to_show(const Score& score, std::size_t most) {
  std::vector<std::size_t> shown(score.classes.size());
  std::iota(shown.begin(), shown.end(), 0);
  if (shown.size() <= most) return shown;
  std::ranges::stable_sort(shown, {}, [&](std::size_t id) {
    const ClassScore& of = score.classes[id];
    const Share& share = of.answered.known() ? of.fidelity : of.coverage;
    return share.known() ? share.value() : 2;
  });
  shown.resize(most);
  return shown;
}

std::vector<FigureColumn> class_columns(const RuleBase& base, const Score& score, const Viewpoint& view,
                                        std::span<const std::size_t> shown) {
  std::vector<ClassScore> classes;
  for (const std::size_t id : shown) classes.push_back(score.classes[id]);
  const bool labelled = commonest_class(score, &ClassScore::labelled) != nullptr;
  const bool bands = !view.decision.bands.empty();
  std::vector<FigureColumn> columns;
  if (!view.answered && !labelled && !bands) return columns;
  add_column(columns, classes, "by the rules", "", &ClassScore::predicted);
  if (view.answered) {
    const std::string of_these = fmt::format("of the rows to which the {} gives the class, the share ", view.model);
    add_column(columns, classes, "by the " + view.model, "", [](const ClassScore& of) { return of.fidelity.rows; });
    if (base.standalone()) {
      add_column(columns, classes, "decided", of_these + "that the rules decide.", &ClassScore::decided);
      add_column(columns, classes, "agreement",
                 fmt::format("of those to which the rules give it, the share where the {} does too.", view.model),
                 &ClassScore::precision);
    } else {
      add_column(columns, classes, "fidelity", of_these + "to which the rules give it too.", &ClassScore::fidelity);
    }
  } else if (labelled) {
    add_column(columns, classes, "by label", "", [](const ClassScore& of) { return of.coverage.rows; });
    add_column(columns, classes, "coverage", "", &ClassScore::coverage);
  }
  if (!bands) return columns;
  const std::string label = printable(view.label_of_interest);
  add_column(columns, classes, fmt::format("labelled '{}'", label),
             "the share with that label, of the rows that the rules put in the band.", &ClassScore::label_rate);
  add_column(columns, classes, fmt::format("in the {}'s band", view.model),
             fmt::format("the same, of those that the {} puts there.", view.model), &ClassScore::network_label_rate);
  return columns;
}

}  // namespace rulegen
