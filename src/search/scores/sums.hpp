#pragma once

#include <span>
#include <vector>

#include "rulegen/search/problem.hpp"

namespace rulegen {

/// A feature's values on the given rows. Those of a plain column are less its typical value, like the sample's own.
void feature_values(const Problem& problem, const Feature& feature, std::span<const std::uint32_t> rows, float* out);

/// What `feature_values` leaves out of a feature: the typical value of a plain column that has no condition.
double feature_offset(const Problem& problem, const Feature& feature);

/// What `feature_values` leaves out of a score, and its constant. Sums stay near 0 without these, where floats are
/// exact enough.
double sum_offset(const Problem& problem, const WeightedSum& sum);

/// A score on every row of the sample. It borrows the calling thread's buffer, so a thread has one at a time.
class Sums {
 public:
  /// `known` are the `values` of another Sums of this score, or null.
  Sums(const Problem& problem, const WeightedSum& sum, const float* known = nullptr);

  /// Less `offset`.
  const float* values() const { return values_; }
  double offset() const { return offset_; }
  void rows_below(double threshold, Word* out) const;

 private:
  std::size_t words_;
  double offset_;
  const float* values_;
};

}  // namespace rulegen
