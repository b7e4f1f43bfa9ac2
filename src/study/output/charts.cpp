#include <algorithm>
#include <cmath>

#include "output/figures.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/report/chart.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_lines = 7;  // The palette's last colour, grey, is for the configurations without a line.
constexpr std::size_t work_steps = 40;
constexpr int box_row_height = 46;

/// The best configurations and the baselines, in the order of the study so that colours tend to stay with them.
std::vector<const Standing*> charted(const Analysis& analysis, const DatasetAnalysis& dataset) {
  std::vector<const Standing*> chosen;
  for (const Standing& standing : dataset.ranking) chosen.push_back(&standing);
  std::ranges::stable_sort(
      chosen, {}, [&](const Standing* one) { return !analysis.study.configurations[one->configuration].baseline(); });
  chosen.resize(std::min(chosen.size(), most_lines));
  std::ranges::sort(chosen, {}, &Standing::configuration);
  return chosen;
}

struct Band {
  std::vector<double> low;
  std::vector<double> median;
  std::vector<double> high;
};

double traced_at(const RunRecord& run, double work, double TracePoint::*field) {
  const auto after = std::ranges::upper_bound(run.trace, work, {}, &TracePoint::work);
  // Before the first generation ends there is only the first population, which would dwarf the rest of the chart.
  return after - run.trace.begin() < 2 ? unmeasured : (*std::prev(after)).*field;
}

Band band_of(const Standing& standing, std::span<const double> works, double TracePoint::*field) {
  Band band;
  for (const double work : works) {
    std::vector<double> values;
    for (const RunRecord* run : standing.runs) values.push_back(traced_at(*run, work, field));
    if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) values = {unmeasured};
    band.low.push_back(quantile(values, 0.25));
    band.median.push_back(quantile(values, 0.5));
    band.high.push_back(quantile(values, 0.75));
  }
  return band;
}

Html trace_chart(const Analysis& analysis, const DatasetAnalysis& dataset, double TracePoint::*field,
                 const std::string& title, std::size_t first_step) {
  const auto budget = static_cast<double>(dataset.conditions.work);
  std::vector<double> works;
  for (std::size_t step = first_step; step <= work_steps; ++step) {
    works.push_back(budget * static_cast<double>(step) / work_steps);
  }
  const std::vector<const Standing*> lines = charted(analysis, dataset);
  std::vector<Band> bands;
  std::vector<double> extent;
  for (const Standing* standing : lines) {
    const Band& band = bands.emplace_back(band_of(*standing, works, field));
    extent.insert(extent.end(), band.low.begin(), band.low.end());
    extent.insert(extent.end(), band.high.begin(), band.high.end());
  }
  Chart chart({"Work", Axis::Scale::plain, 0, budget}, axis_over(title, Axis::Scale::percent, extent), {500, 320});
  for (std::size_t i = 0; i < lines.size(); ++i) chart.band(works, bands[i].low, bands[i].high, i);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    chart.line(works, bands[i].median, i, printable(analysis.name_of(lines[i]->configuration)));
  }
  return chart.figure(title + " against work");
}

Html box_marks(const Chart& chart, double y, const std::vector<double>& values, std::string_view colour) {
  const auto at = [&](double share) { return chart.x_at(quantile(values, share)); };
  Html marks = html(R"(<path d="M{1:.1f} {0:.1f}H{2:.1f}M{3:.1f} {0:.1f}H{4:.1f}"/>)"
                    R"(<path fill-opacity=".2" d="M{2:.1f} {0:.1f}m0 -7H{3:.1f}v14H{2:.1f}z"/>)"
                    R"(<path stroke-width="3" d="M{5:.1f} {0:.1f}m0 -8v16"/>)",
                    y, at(0), at(0.25), at(0.75), at(1), at(0.5));
  for (const double value : values) {
    marks += html(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.2" stroke="none"/>)", chart.x_at(value), y);
  }
  return html("<g fill=\"{0}\" stroke=\"{0}\">{1}</g>\n", colour, marks);
}

}  // namespace

Html quality_chart(const Analysis& analysis, const DatasetAnalysis& dataset) {
  // The first tenth of the work gains so much that it would hide the differences at the end.
  return trace_chart(analysis, dataset, &TracePoint::fitted_quality, "Fitted quality", work_steps / 10);
}

Html diversity_chart(const Analysis& analysis, const DatasetAnalysis& dataset) {
  return trace_chart(analysis, dataset, &TracePoint::diversity, "Distinct rules on an island", 1);
}

Html box_plots(const Analysis& analysis, const DatasetAnalysis& dataset) {
  const std::vector<Standing>& ranking = dataset.ranking;
  std::vector<double> extent;
  Axis rows{.title = "Rank"};
  for (const Standing& standing : ranking) {
    std::ranges::copy(standing.values(&Measures::front_quality), std::back_inserter(extent));
    rows.names.insert(rows.names.begin(), std::to_string(standing.rank));
  }
  Chart chart(axis_over("Front quality", Axis::Scale::percent, extent), rows,
              {560, 80 + box_row_height * static_cast<int>(ranking.size())});
  const std::vector<const Standing*> lines = charted(analysis, dataset);
  for (std::size_t i = 0; i < ranking.size(); ++i) {
    const double y = chart.y_at(static_cast<double>(ranking.size() - 1 - i));
    const auto line = static_cast<std::size_t>(std::ranges::find(lines, &ranking[i]) - lines.begin());
    chart.draw(
        html(R"(<text x="36" y="{:.1f}">{}</text>)", y - 13, printable(analysis.name_of(ranking[i].configuration))));
    chart.draw(box_marks(chart, y, ranking[i].values(&Measures::front_quality), series_colour(line)));
  }
  return chart.figure("Box plots of front quality");
}

}  // namespace rulegen
