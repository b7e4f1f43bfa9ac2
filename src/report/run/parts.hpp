#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "figure_tables.hpp"
#include "rulegen/report/html.hpp"
#include "rulegen/report/results.hpp"

/// The parts of report.html. templates/run.html has the words around them.
namespace rulegen {

using HtmlRows = std::vector<std::vector<Html>>;

// rules.cpp
/// A rule's premises in plain words.
Html condition_html(const Rule& rule, const Layout& layout, std::span<const Scorecard> scores = {});
/// A figure with its interval in small print.
Html figure_html(const ShownFigure& figure);
/// What the columns' names mean.
Html legend_html(const std::vector<FigureColumn>& columns);
/// "held-out row" if any were held out, or else "training row".
const char* reported_rows(const ScoredBase& member);
/// Its scores, and each rule with its figures on those rows.
Html rule_base_html(const ScoredBase& member, const Viewpoint& view);

// scores.cpp
Html scorecard_html(const Scorecard& score, const Viewpoint& view);
/// For each score of the recommended rules, what each numeric column adds to it.
Html term_curves_html(const RunResults& results);

// columns.cpp
Html columns_html(const RunResults& results);

// front.cpp
struct FrontHtml {
  Html plot;
  Html choices;
  Html members;
};
FrontHtml front_html(const RunResults& results, const Viewpoint& view);

// quality.cpp
Html tiles_html(const ScoredBase& member, const Viewpoint& view);
Html classes_html(const ScoredBase& member, const Viewpoint& view);
/// The model's numbers against the rules'.
Html numbers_plot_html(const RunResults& results);
Html disagreement_html(const RunResults& results);

// confusion.cpp
/// `actual_name` says whose classes the lines of the matrix are.
Html confusion_html(const ScoredBase& member, std::vector<std::uint64_t> RuleScore::*actual,
                    std::string_view actual_name);

// stages.cpp
Html network_html(const RunResults& results);
Html search_html(const RunResults& results);
Html simplifier_html(const RunResults& results);

}  // namespace rulegen
