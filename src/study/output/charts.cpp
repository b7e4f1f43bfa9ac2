#include <algorithm>
#include <array>
#include <cmath>

#include "output/figures.hpp"
#include "output/tables.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/report/chart.hpp"

namespace rulegen {
namespace {

constexpr std::size_t work_steps = 40;
// The first tenth of the work gains so much that it would hide the differences at the end.
constexpr std::size_t first_quality_step = work_steps / 10;
/// More lines than this form a bundle, so they go without their bands, and each also gets a chart of its own.
constexpr std::size_t most_lines_apart = 5;
constexpr std::size_t series_colours = 8;

/// A configuration has one colour and dash on the whole page, whatever its rank on a dataset.
Html in_style_of(std::size_t configuration, const Html& marks) {
  constexpr std::array dashes = {"none", "7 4", "1 4", "10 4 1 4"};
  return html(R"(<g class="series" data-configuration="{}" style="color:{}" stroke-dasharray="{}">{}</g>)",
              configuration, series_colour(configuration % series_colours),
              dashes[configuration / series_colours % dashes.size()], marks);
}

Axis::Scale quality_scale(const DatasetAnalysis& dataset) {
  return dataset.conditions.quality == Quality::r_squared ? Axis::Scale::plain : Axis::Scale::percent;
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

/// One traced figure of every configuration against work, in the order of the ranking.
class Traces {
 public:
  Traces(const DatasetAnalysis& dataset, double TracePoint::*field, std::size_t first_step)
      : ranking_(dataset.ranking), budget_(static_cast<double>(dataset.conditions.work)) {
    for (std::size_t step = first_step; step <= work_steps; ++step) {
      works_.push_back(budget_ * static_cast<double>(step) / work_steps);
    }
    for (const Standing& standing : ranking_) bands_.push_back(band_of(standing, works_, field));
  }

  Html together(const std::string& title, Axis::Scale scale) const {
    const bool banded = bands_.size() <= most_lines_apart;
    Chart chart(work_axis(), axis_over(title, scale, extent(banded)), {500, 320});
    for (std::size_t i = 0; banded && i < bands_.size(); ++i) draw_band(chart, i);
    for (std::size_t i = bands_.size(); i-- > 0;) draw_line(chart, i);
    return chart.figure(title + " against work");
  }

  /// A small chart for each configuration, all on the same axes, with the first's line to compare with.
  Html apart(const Analysis& analysis, const std::string& title, Axis::Scale scale) const {
    if (bands_.size() <= most_lines_apart) return {};
    const Axis figure = axis_over("", scale, extent(true));
    Html panels;
    for (std::size_t i = 0; i < bands_.size(); ++i) {
      Chart chart(work_axis(), figure, {330, 230});
      draw_band(chart, i);
      if (i > 0) chart.draw(html(R"(<g class="first">{}</g>)", line(chart, 0)));
      draw_line(chart, i);
      const std::size_t configuration = ranking_[i].configuration;
      panels += html("<div>{}{}</div>\n", chart.figure(title + ": " + printable(analysis.name_of(configuration))),
                     keyed_name(configuration, analysis.name_of(configuration)));
    }
    return panels;
  }

 private:
  Axis work_axis() const { return {"Work", Axis::Scale::plain, 0, budget_}; }

  std::vector<double> extent(bool with_bands) const {
    std::vector<double> values;
    for (const Band& band : bands_) {
      std::ranges::copy(with_bands ? band.low : band.median, std::back_inserter(values));
      std::ranges::copy(with_bands ? band.high : band.median, std::back_inserter(values));
    }
    return values;
  }

  Html line(const Chart& chart, std::size_t position) const {
    std::string points;
    for (std::size_t i = 0; i < works_.size(); ++i) {
      const double median = bands_[position].median[i];
      if (!std::isnan(median)) points += fmt::format("{:.1f},{:.1f} ", chart.x_at(works_[i]), chart.y_at(median));
    }
    return html(R"(<polyline stroke="currentColor" points="{}"/>)", points);
  }

  void draw_line(Chart& chart, std::size_t position) const {
    chart.draw(in_style_of(ranking_[position].configuration, line(chart, position)));
  }

  void draw_band(Chart& chart, std::size_t position) const {
    chart.band(works_, bands_[position].low, bands_[position].high, ranking_[position].configuration % series_colours);
  }

  const std::vector<Standing>& ranking_;
  double budget_;
  std::vector<double> works_;
  std::vector<Band> bands_;
};

Html box_marks(const Chart& chart, double y, const std::vector<double>& values) {
  const auto at = [&](double share) { return chart.x_at(quantile(values, share)); };
  Html marks = html(R"(<path d="M{1:.1f} {0:.1f}H{2:.1f}M{3:.1f} {0:.1f}H{4:.1f}"/>)"
                    R"(<path fill-opacity=".2" d="M{2:.1f} {0:.1f}m0 -7H{3:.1f}v14H{2:.1f}z"/>)"
                    R"(<path stroke-width="3" d="M{5:.1f} {0:.1f}m0 -8v16"/>)",
                    y, at(0), at(0.25), at(0.75), at(1), at(0.5));
  for (const double value : values) {
    marks += html(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.2" stroke="none"/>)", chart.x_at(value), y);
  }
  return html(R"(<g fill="currentColor" stroke="currentColor" stroke-dasharray="none">{}</g>)", marks);
}

}  // namespace

Html keyed_name(std::size_t configuration, const std::string& name) {
  return html(R"(<span class="keyed"><svg viewBox="0 0 28 6" aria-hidden="true">{}</svg><span>{}</span></span>)",
              in_style_of(configuration, html(R"(<path stroke="currentColor" d="M1 3H27"/>)")), printable(name));
}

Html quality_chart(const DatasetAnalysis& dataset) {
  return Traces(dataset, &TracePoint::fitted_quality, first_quality_step)
      .together("Fitted quality", quality_scale(dataset));
}

Html diversity_chart(const DatasetAnalysis& dataset) {
  return Traces(dataset, &TracePoint::diversity, 1).together("Distinct rules on an island", Axis::Scale::percent);
}

Html quality_panels(const Analysis& analysis, const DatasetAnalysis& dataset) {
  return Traces(dataset, &TracePoint::fitted_quality, first_quality_step)
      .apart(analysis, "Fitted quality", quality_scale(dataset));
}

Html diversity_panels(const Analysis& analysis, const DatasetAnalysis& dataset) {
  return Traces(dataset, &TracePoint::diversity, 1).apart(analysis, "Diversity", Axis::Scale::percent);
}

Html box_plots(const Analysis& analysis, const DatasetAnalysis& dataset) {
  constexpr int width = 560;
  constexpr int name_indent = 36;
  // For the larger letters of a narrow screen.
  constexpr std::size_t letters_in_line = 48;
  constexpr int line_height = 19;
  const std::vector<Standing>& ranking = dataset.ranking;
  std::vector<double> extent;
  Axis rows{.title = "Rank"};
  std::size_t longest = 0;
  for (const Standing& standing : ranking) {
    std::ranges::copy(standing.values(&Measures::front_quality), std::back_inserter(extent));
    rows.names.insert(rows.names.begin(), std::to_string(standing.rank));
    longest = std::max(longest, analysis.name_of(standing.configuration).size());
  }
  const int name_height = line_height * static_cast<int>(1 + longest / letters_in_line);
  Chart chart(axis_over(fmt::format("Front quality ({})", quality_name(dataset.conditions.quality)),
                        quality_scale(dataset), extent),
              rows, {width, 80 + (name_height + 27) * static_cast<int>(ranking.size())});
  for (std::size_t i = 0; i < ranking.size(); ++i) {
    // A long name needs the room above the row's middle, so its box lies lower.
    const double y = chart.y_at(static_cast<double>(ranking.size() - 1 - i)) + (name_height - line_height) / 2.0;
    const std::size_t configuration = ranking[i].configuration;
    chart.draw(html(
        R"(<foreignObject x="{}" y="{:.1f}" width="{}" height="{}"><div class="box-name">{}</div></foreignObject>)",
        name_indent, y - 10 - name_height, width - name_indent, name_height,
        keyed_name(configuration, analysis.name_of(configuration))));
    chart.draw(in_style_of(configuration, box_marks(chart, y, ranking[i].values(&Measures::front_quality))));
  }
  return chart.figure("Box plots of front quality");
}

}  // namespace rulegen
