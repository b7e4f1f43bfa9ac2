#include <algorithm>
#include <cmath>
#include <limits>

#include "rulegen/report/chart.hpp"

namespace rulegen {
namespace {

/// 1, 2 or 5 times a power of ten, so that about five steps cover `span`.
double round_step(double span) {
  const double unit = std::pow(10, std::floor(std::log10(span / 6)));
  for (const double factor : {1, 2, 5}) {
    if (span / (unit * factor) <= 7) return unit * factor;
  }
  return unit * 10;
}

std::string tick_label(double value, Axis::Scale scale) {
  if (value == 0) value = 0;  // Turns -0 into 0.
  if (scale == Axis::Scale::percent) return fmt::format("{:.6g}%", 100 * value);
  for (const auto& [unit, letter] : {std::pair{1e12, 'T'}, {1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}}) {
    if (std::abs(value) >= unit) return fmt::format("{:.6g}{}", value / unit, letter);
  }
  return fmt::format("{:.6g}", value);
}

std::vector<double> even_ticks(const Axis& axis) {
  const bool flat = axis.high - axis.low <= 1e-9 * std::abs(axis.high);
  const double span = !flat ? axis.high - axis.low : axis.high == 0 ? 1 : std::abs(axis.high) / 2;
  const double step = std::max(round_step(span), axis.scale == Axis::Scale::whole ? 1.0 : 0.0);
  auto first = std::llround(std::floor(axis.low / step + 1e-6));
  auto last = std::llround(std::ceil(axis.high / step - 1e-6));
  // A lone value gets a step of room, on the side that keeps a share within 0 and 1.
  if (first == last) first > 0 ? --first : ++last;
  std::vector<double> ticks;
  for (auto index = first; index <= last; ++index) ticks.push_back(static_cast<double>(index) * step);
  return ticks;
}

std::vector<double> decade_ticks(const Axis& axis) {
  const int first = axis.low > 0 ? static_cast<int>(std::floor(std::log10(axis.low))) : 0;
  const int last = std::max(first + 1, axis.high > 0 ? static_cast<int>(std::ceil(std::log10(axis.high))) : 0);
  const int stride = (last - first + 6) / 7;
  std::vector<double> ticks;
  for (int power = first; power < last + stride; power += stride) ticks.push_back(std::pow(10, power));
  return ticks;
}

}  // namespace

Axis axis_over(std::string title, Axis::Scale scale, std::span<const double> values) {
  double low = std::numeric_limits<double>::infinity();
  double high = -low;
  for (const double value : values) {
    if (!std::isfinite(value) || (scale == Axis::Scale::logarithmic && value <= 0)) continue;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  if (low > high) low = high = 0;
  return {std::move(title), scale, low, high};
}

std::vector<Chart::Tick> Chart::fit_ticks(Axis& axis) {
  std::vector<Tick> ticks;
  if (!axis.names.empty()) {
    for (const std::string& name : axis.names) ticks.push_back({static_cast<double>(ticks.size()), name});
    axis.low = -0.5;
    axis.high = static_cast<double>(ticks.size()) - 0.5;
    return ticks;
  }
  for (const double value : axis.scale == Axis::Scale::logarithmic ? decade_ticks(axis) : even_ticks(axis)) {
    ticks.push_back({value, tick_label(value, axis.scale)});
  }
  axis.low = ticks.front().value;
  axis.high = ticks.back().value;
  return ticks;
}

}  // namespace rulegen
