#include "lower_bound.hpp"

#include <algorithm>
#include <numeric>

namespace rulegen {
namespace {

LowerBound bound_at(const PrimeChart& chart, const std::vector<double>& multipliers) {
  LowerBound bound{std::accumulate(multipliers.begin(), multipliers.end(), static_cast<double>(chart.taken.weight)),
                   {chart.weights.begin(), chart.weights.end()}};
  for (std::size_t column = 0; column < chart.columns.size(); ++column) {
    double rows_worth = 0;
    for (const std::uint32_t row : chart.columns[column]) rows_worth += multipliers[row];
    bound.reduced_weights[column] -= rows_worth;
    bound.weight += std::min(bound.reduced_weights[column], 0.0);
  }
  return bound;
}

/// Raises the multipliers of the rows that the negative columns miss, and lowers those that they cover twice.
void subgradient_step(const PrimeChart& chart, const LowerBound& bound, double gap, std::vector<double>& multipliers) {
  std::vector<double> slope(multipliers.size(), 1);
  for (std::size_t column = 0; column < chart.columns.size(); ++column) {
    if (bound.reduced_weights[column] >= 0) continue;
    for (const std::uint32_t row : chart.columns[column]) --slope[row];
  }
  double norm = 1;
  for (std::size_t row = 0; row < slope.size(); ++row) {
    if (multipliers[row] > 0 || slope[row] > 0) norm += slope[row] * slope[row];
  }
  for (std::size_t row = 0; row < slope.size(); ++row) {
    multipliers[row] = std::max(0.0, multipliers[row] + gap / norm * slope[row]);
  }
}

}  // namespace

void seed_multipliers(PrimeChart& chart) {
  ChartLine order(chart.rows.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](auto row) { return chart.rows[row].size(); });
  std::vector<std::int64_t> left = chart.weights;
  for (const std::uint32_t row : order) {
    const std::int64_t share = left[std::ranges::min(chart.rows[row], {}, [&](auto column) { return left[column]; })];
    for (const std::uint32_t column : chart.rows[row]) left[column] -= share;
    chart.multipliers[row] = static_cast<double>(share);
  }
}

LowerBound lower_bound(PrimeChart& chart, std::int64_t target, int patience, Budget& budget) {
  const std::uint64_t steps = 2 * chart.size();
  std::vector<double> multipliers = chart.multipliers;
  LowerBound current = bound_at(chart, multipliers);
  LowerBound best = current;
  int without_gain = 0;
  for (double pace = 1; pace * patience > 0.2 && !best.rules_out(target) && budget.spend(steps);) {
    subgradient_step(chart, current, pace * (static_cast<double>(target) - current.weight), multipliers);
    current = bound_at(chart, multipliers);
    without_gain = current.weight > best.weight + 0.001 ? 0 : without_gain + 1;
    if (current.weight > best.weight) {
      best = current;
      chart.multipliers = multipliers;
    }
    if (without_gain == patience) {
      pace /= 2;
      without_gain = 0;
    }
  }
  return best;
}

}  // namespace rulegen
