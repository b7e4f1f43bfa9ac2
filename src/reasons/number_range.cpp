#include "number_range.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "rulegen/data/thresholds.hpp"

namespace rulegen::reasons {
namespace {

/// Higher powers of ten are not exact in double precision.
constexpr int most_decimals = 22;
/// A cut with no more digits is a round number itself. One taken from a tree may have seventeen.
constexpr int round_digits = 6;

std::optional<NumberRange> with_decimals(double from, double to, int decimals) {
  NumberRange range{from, to, std::pow(10.0, decimals)};
  if (std::isfinite(from)) range.low = range.stepped(from, range.stepped(from, 0) < from ? 1 : 0);
  if (std::isfinite(to)) range.high = range.stepped(to, range.stepped(to, 0) < to ? 0 : -1);
  const bool inside = range.low >= from && (range.high < to || !std::isfinite(to)) && range.low <= range.high;
  return inside ? std::optional(range) : std::nullopt;
}

}  // namespace

std::optional<NumberRange> NumberRange::whole(double from, double to) { return with_decimals(from, to, 0); }

NumberRange NumberRange::decimal(double from, double to, int decimals) {
  for (; decimals <= most_decimals; ++decimals) {
    std::optional<NumberRange> range = with_decimals(from, to, decimals);
    if (!range) continue;
    if (std::isfinite(from) && significant_digits(from) <= round_digits) range->low = from;
    return *range;
  }
  const double last = std::isfinite(to) ? std::nextafter(to, -std::numeric_limits<double>::infinity()) : to;
  return {from, last, std::pow(10.0, most_decimals)};
}

std::optional<NumberRange> NumberRange::within(double least, double most) const {
  NumberRange part = *this;
  if (least > low) part.low = stepped(least, stepped(least, 0) < least ? 1 : 0);
  if (most < high) part.high = stepped(most, stepped(most, 0) > most ? -1 : 0);
  return part.low <= part.high ? std::optional(part) : std::nullopt;
}

double NumberRange::nearest(double cell) const {
  if (!std::isnan(cell)) return std::clamp(cell, low, high);
  if (std::isfinite(high) && !(low > 0)) return high;
  return std::isfinite(low) ? low : 0;
}

double NumberRange::stepped(double number, int steps) const {
  return (std::round(number * steps_per_unit) + steps) / steps_per_unit;
}

}  // namespace rulegen::reasons
