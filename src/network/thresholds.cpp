#include "thresholds.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <type_traits>

#include "unary_function.hpp"

namespace rulegen::importer {
namespace {

template <class Real>
using Rank = std::conditional_t<std::is_same_v<Real, float>, std::int32_t, std::int64_t>;

/// Numbers the values of a floating-point type in their order, with 0 for zero.
template <class Real>
Real with_rank(Rank<Real> rank) {
  return rank < 0 ? -std::bit_cast<Real>(static_cast<Rank<Real>>(-rank)) : std::bit_cast<Real>(rank);
}

/// The least double that rounds to `value` or above. A table's cells are doubles, whatever the model takes.
double least_cell(float value) {
  const double halfway = std::midpoint<double>(std::nextafter(value, -std::numeric_limits<float>::max()), value);
  return static_cast<float>(halfway) == value ? halfway : std::nextafter(halfway, infinity);
}

double least_cell(double value) { return value; }

/// By bisection, which needs no inverse of the scaling and is exact to the last bit.
template <class Real>
std::optional<double> where_test_changes(const UnaryFunction& feature, double limit) {
  // Not `<=`, so that the NaN of a logarithm or a root counts as low.
  const auto beyond = [&](Rank<Real> rank) { return feature(with_rank<Real>(rank)) > limit; };
  auto high = std::bit_cast<Rank<Real>>(std::numeric_limits<Real>::max());
  Rank<Real> low = -high;
  const bool at_top = beyond(high);
  if (beyond(low) == at_top) return std::nullopt;
  while (low + 1 < high) {
    const Rank<Real> middle = std::midpoint(low, high);
    (beyond(middle) == at_top ? high : low) = middle;
  }
  return least_cell(with_rank<Real>(high));
}

}  // namespace

void note_thresholds(Context& context, Cell feature, std::vector<double> limits) {
  Builder& build = context.builder;
  const auto column = build.column_of(feature);
  if (!column) return;
  ColumnUse& use = context.columns[*column];
  const auto function = UnaryFunction::between(build, use.loaded, feature);
  if (!function) return;
  std::ranges::sort(limits);
  limits.erase(std::unique(limits.begin(), limits.end()), limits.end());
  build.charge(8 * limits.size() * function->size());
  const bool single = build.precision_of(use.loaded.variable()) == Precision::single;
  for (const double limit : limits) {
    const auto cell =
        single ? where_test_changes<float>(*function, limit) : where_test_changes<double>(*function, limit);
    if (cell) use.thresholds.push_back(*cell);
  }
}

}  // namespace rulegen::importer
