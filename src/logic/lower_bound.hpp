#pragma once

#include <cstdint>
#include <vector>

#include "chart.hpp"

namespace rulegen {

/// A Lagrangian bound: give each row a multiplier, and each column its weight less its rows' multipliers. No cover
/// weighs less than the multipliers plus the negative ones of those reduced weights.
struct LowerBound {
  double weight = 0;  ///< With the columns already taken.
  std::vector<double> reduced_weights;

  /// Whether no cover is lighter than `target` once `penalty` is added. Weights are whole; the margin covers rounding.
  bool rules_out(std::int64_t target, double penalty = 0) const {
    return weight + penalty > static_cast<double>(target) - 0.999;
  }
};

/// First multipliers: the shortest rows first, each as much as its columns have left.
void seed_multipliers(PrimeChart& chart);

/// Improves the chart's multipliers by subgradient steps until they rule out anything below `target`, or stop gaining.
/// The steps shrink after `patience` of them without a gain.
LowerBound lower_bound(PrimeChart& chart, std::int64_t target, int patience, Budget& budget);

}  // namespace rulegen
