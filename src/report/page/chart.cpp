#include "rulegen/report/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace rulegen {
namespace {

// The margins leave room for the larger letters of a narrow screen.
constexpr double chart_top = 32;
constexpr double chart_right = 18;
constexpr double chart_bottom = 48;
constexpr double chart_letter_width = 9;
constexpr std::size_t most_line_points = 160;

/// From 0 at the axis's low end to 1 at its high end.
double fraction_along(const Axis& axis, double value) {
  if (axis.scale != Axis::Scale::logarithmic) return (value - axis.low) / (axis.high - axis.low);
  return std::log(value / axis.low) / std::log(axis.high / axis.low);
}

}  // namespace

std::string_view series_colour(std::size_t series) {
  constexpr std::array<std::string_view, 8> colours{"#1f5f9f", "#d9730d", "#00916a", "#b8558c",
                                                    "#56a8dc", "#8a6d1f", "#5b4a9e", "#5f6b78"};
  return colours[series % colours.size()];
}

Chart::Chart(Axis x, Axis y, Size size)
    : x_(std::move(x)), y_(std::move(y)), size_(size), x_ticks_(fit_ticks(x_)), y_ticks_(fit_ticks(y_)) {
  std::size_t longest = 0;
  for (const Tick& tick : y_ticks_) longest = std::max(longest, tick.label.size());
  left_ = std::min(14 + chart_letter_width * static_cast<double>(longest), size.width / 2.0);
}

double Chart::x_at(double x) const { return left_ + fraction_along(x_, x) * (size_.width - left_ - chart_right); }

double Chart::y_at(double y) const {
  return chart_top + (1 - fraction_along(y_, y)) * (size_.height - chart_top - chart_bottom);
}

std::string Chart::points(std::span<const double> x, std::span<const double> y, bool backwards) const {
  const std::size_t count = std::min(x.size(), y.size());
  // Thinned by distance on the page, so that a logarithmic axis keeps its early points.
  const double gap = count > most_line_points ? static_cast<double>(size_.width) / most_line_points : 0;
  double last_across = -size_.width;
  std::string text;
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t i = backwards ? count - 1 - step : step;
    const double across = x_at(x[i]);
    const double down = y_at(y[i]);
    if (!std::isfinite(across + down) || (std::abs(across - last_across) < gap && step + 1 < count)) continue;
    text += fmt::format("{:.1f},{:.1f} ", across, down);
    last_across = across;
  }
  // SVG draws nothing for a lone point, but a dot for a segment of no length.
  return count == 1 ? text + text : text;
}

void Chart::line(std::span<const double> x, std::span<const double> y, std::size_t series, std::string_view name) {
  marks_ += html("<polyline stroke=\"{}\" points=\"{}\"/>\n", series_colour(series), points(x, y, false));
  if (!name.empty()) legend_ += html(R"(<span><i style="color:{}"></i>{}</span>)", series_colour(series), name);
}

void Chart::band(std::span<const double> x, std::span<const double> low, std::span<const double> high,
                 std::size_t series) {
  marks_ += html("<polygon fill=\"{}\" fill-opacity=\".16\" points=\"{}{}\"/>\n", series_colour(series),
                 points(x, high, false), points(x, low, true));
}

Html Chart::axes() const {
  const double right = size_.width - chart_right;
  Html marks = html(R"(<text y="15">{}</text><text x="{:.0f}" y="{}" text-anchor="middle">{}</text>)", y_.title,
                    (left_ + right) / 2, size_.height - 5, x_.title);
  for (const Tick& tick : y_ticks_) {
    marks += html(R"(<path class="grid" d="M{0:.0f} {1:.1f}H{2:.0f}"/>)"
                  R"(<text x="{0:.0f}" y="{1:.1f}" dx="-8" dy=".35em" text-anchor="end">{3}</text>)",
                  left_, y_at(tick.value), right, tick.label);
  }
  for (const Tick& tick : x_ticks_) {
    marks += html(R"(<path class="frame" d="M{0:.1f} {1:.0f}v4"/>)"
                  R"(<text x="{0:.1f}" y="{1:.0f}" dy="21" text-anchor="middle">{2}</text>)",
                  x_at(tick.value), bottom(), tick.label);
  }
  marks += html("<path class=\"frame\" d=\"M{:.0f} {:.0f}H{:.0f}\"/>\n", left_, bottom(), right);
  return marks;
}

Html Chart::figure(std::string_view description) const {
  return html(R"(<figure><svg viewBox="0 0 {} {}" role="group" aria-label="{}">{}{}</svg>{}</figure>)", size_.width,
              size_.height, description, axes(), marks_,
              legend_.empty() ? legend_ : html("<figcaption>{}</figcaption>", legend_));
}

}  // namespace rulegen
