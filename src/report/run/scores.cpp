#include <algorithm>
#include <map>

#include "rulegen/report/chart.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/report/wording.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "run/parts.hpp"

namespace rulegen {
namespace {

/// The one numeric column on which a term's value depends, if there is just one.
const std::string* curve_column(const ScoreTerm& term) {
  const std::string* column = term.column.empty() ? nullptr : &term.column;
  for (const Premise& premise : term.premises) {
    const auto* test = premise.as<NumberTest>();
    if (test == nullptr || (column != nullptr && *column != test->column)) return nullptr;
    column = &test->column;
  }
  return column;
}

/// The ends, and each place between them where the terms bend or jump.
std::vector<double> curve_corners(const Scorecard& terms, Extent extent) {
  std::vector<double> corners{extent.low, extent.high};
  for (const ScoreTerm& term : terms.terms) {
    corners.push_back(term.knot);
    for (const Premise& premise : term.premises) {
      const double cut = premise.as<NumberTest>()->threshold;
      corners.insert(corners.end(), {std::nextafter(cut, extent.low), cut});
    }
  }
  std::erase_if(corners, [&](double corner) { return corner < extent.low || corner > extent.high; });
  std::ranges::sort(corners);
  return corners;
}

Html score_curves_html(const Scorecard& score, const RunResults& results) {
  std::map<std::string, Scorecard> by_column;
  std::size_t drawn = 0;
  for (const ScoreTerm& term : score.terms) {
    const std::string* column = curve_column(term);
    if (column == nullptr || !results.term_extents.contains(*column) || is_yes_no(*column, results.layout)) continue;
    by_column[*column].terms.push_back(term);
    ++drawn;
  }
  if (by_column.empty()) return {};
  std::vector<Curve> curves;
  std::vector<double> heights{0};  // All on one scale, so that the columns can be compared.
  for (const auto& [column, terms] : by_column) {
    const std::vector<double> x = curve_corners(terms, results.term_extents.at(column));
    const Table cells{"", {{.name = column, .numbers = x}}, x.size()};
    curves.push_back({column, x, term_values({.scores = {terms}}, terms.name, cells).back()});
    heights.insert(heights.end(), curves.back().y.begin(), curves.back().y.end());
  }
  Html plots;
  for (const Curve& curve : curves) {
    const bool dates = std::ranges::count(results.layout.dates, curve.name) > 0;
    Chart chart(axis_over(dates ? "Days since 1970" : "", Axis::Scale::plain, curve.x),
                axis_over("", Axis::Scale::plain, heights), {340, 220});
    chart.line(curve.x, curve.y, 0);
    plots += html("<div><h4>{}</h4>{}</div>", printable(curve.name),
                  chart.figure(printable(fmt::format("What {} adds to {}", curve.name, score.name))));
  }
  return html("<h3>{}</h3><div class=curves>{}</div>{}", printable(score.name), plots,
              drawn == score.terms.size() ? Html() : html("<p class=note>Its other terms are in the scorecard.</p>"));
}

}  // namespace

Html scorecard_html(const Scorecard& score, const Viewpoint& view) {
  const ScoreWords words = score_words(score, view.layout, view.seen);
  const bool checklist = is_checklist(score);
  HtmlRows rows;
  if (!checklist && !words.start.empty()) rows.push_back({words.start, "to start with"});
  for (const std::string& term : words.terms) {
    const std::size_t gap = std::min(term.find(' '), term.size());  // A term begins with its weight.
    rows.push_back(checklist ? std::vector<Html>{"☐", term} : std::vector<Html>{term.substr(0, gap), term.substr(gap)});
  }
  const std::vector<Html> head{checklist ? "" : "Add", checklist ? words.start : ""};
  return html("<div class=scorecard><h3>{}</h3>{}</div>", printable(score.name), html_table(head, rows, "rl"));
}

Html term_curves_html(const RunResults& results) {
  Html curves;
  for (const Scorecard& score : results.chosen().base.scores) {
    if (!is_checklist(score)) curves += score_curves_html(score, results);
  }
  return curves;
}

}  // namespace rulegen
