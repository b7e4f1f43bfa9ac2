#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/report/html.hpp"

namespace rulegen {

struct Axis {
  enum class Scale { plain, whole, percent, logarithmic };

  std::string title;
  Scale scale = Scale::plain;
  double low = 0;  ///< The least and the greatest value to show; the chart widens them to round numbers.
  double high = 0;
  std::vector<std::string> names;  ///< When given, these label 0, 1, 2, ... in place of numbers, as for box plots.
};

/// An axis that holds all the finite `values`.
Axis axis_over(std::string title, Axis::Scale scale, std::span<const double> values);

/// The colour of a series, from a palette that colour-blind readers can tell apart. It repeats after eight.
std::string_view series_colour(std::size_t series);

/// An inline SVG plot that scales with the page. Its size is bounded: long series are thinned.
class Chart {
 public:
  struct Size {
    int width = 560;
    int height = 300;
  };

  Chart(Axis x, Axis y, Size size);
  Chart(Axis x, Axis y) : Chart(std::move(x), std::move(y), Size{}) {}

  /// A line with a `name` is listed in the legend. Points that are not finite are skipped.
  void line(std::span<const double> x, std::span<const double> y, std::size_t series, std::string_view name = {});
  /// A pale area between two lines.
  void band(std::span<const double> x, std::span<const double> low, std::span<const double> high, std::size_t series);
  /// Further SVG elements, placed with `x_at` and `y_at`.
  void draw(const Html& elements) { marks_ += elements; }
  double x_at(double x) const;
  double y_at(double y) const;
  double top() const { return y_at(y_.high); }
  double bottom() const { return y_at(y_.low); }

  /// The plot with its legend. `description` is for those who cannot see it.
  Html figure(std::string_view description) const;

 private:
  struct Tick {
    double value;
    std::string label;
  };
  static std::vector<Tick> fit_ticks(Axis& axis);
  Html axes() const;
  std::string points(std::span<const double> x, std::span<const double> y, bool backwards) const;

  Axis x_;
  Axis y_;
  Size size_;
  std::vector<Tick> x_ticks_;
  std::vector<Tick> y_ticks_;
  double left_;
  Html marks_;
  Html legend_;
};

}  // namespace rulegen
