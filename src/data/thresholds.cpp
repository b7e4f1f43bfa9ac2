#include "rulegen/data/thresholds.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace rulegen {
namespace {

constexpr int all_digits = std::numeric_limits<double>::max_digits10;

}  // namespace

double rounded(double value, int digits) {
  std::array<char, 32> text{};
  const char* end = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific, digits - 1).ptr;
  std::from_chars(text.data(), end, value);
  return value;
}

int significant_digits(double value) {
  std::array<char, 32> text{};
  char* end = std::to_chars(text.begin(), text.end(), std::abs(value), std::chars_format::scientific).ptr;
  return std::max(1, static_cast<int>(std::find(text.begin(), end, 'e') - text.begin()) - 1);
}

double shortest_decimal(double low, double high, double near) {
  if (low < 0 && high >= 0) return 0;
  near = std::clamp(near, low, high);
  for (int digits = 1; digits < all_digits; ++digits) {
    // If any number of so many digits is inside, then so is the one nearest to the middle, or to the closed end.
    for (const double aim : {near, low / 2 + high / 2, high}) {
      const double candidate = rounded(aim, digits);
      if (candidate > low && candidate <= high) return candidate;
    }
  }
  return high;
}

double mean_cut(const Column& column) {
  long double sum = 0;
  std::size_t count = 0;
  for (const double value : column.numbers) {
    if (std::isnan(value)) continue;
    sum += value;
    ++count;
  }
  const double mean = count == 0 ? 0 : static_cast<double>(sum / count);
  for (int digits = 3; digits < all_digits; ++digits) {
    const double cut = rounded(mean, digits);
    if (std::ranges::all_of(column.numbers, [&](double value) { return (value >= cut) == (value >= mean); }))
      return cut;
  }
  return mean;
}

}  // namespace rulegen
