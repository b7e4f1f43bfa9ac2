#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

/// The kinds of figure that rulegen reports. Each is gathered in constant memory, and honours row weights.
namespace rulegen {

/// So many rows out of so many. With no rows, as when labels or answers were not given, it is not known.
struct Share {
  struct Weights {
    double hits = 0;
    double rows = 0;
    double squares = 0;  ///< The sum of the rows' squared weights.
    bool operator==(const Weights&) const = default;
  };

  std::uint64_t hits = 0;
  std::uint64_t rows = 0;
  std::optional<Weights> weights;  ///< None when each row weighs 1. The two counts above are never weighted.

  bool known() const { return rows > 0; }
  /// 0 when not known.
  double value() const;
  /// The ends of the 95% Wilson interval, for the effective number of rows.
  double low() const;
  double high() const;
  /// The weights, which are the counts when it has none.
  Weights weighed() const;

  void add_row(bool hit, double weight);
  Share& operator+=(const Share& more);
  bool operator==(const Share&) const = default;
};

/// From the least to the greatest of some numbers.
struct Extent {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  bool known() const { return low <= high; }
  void add(double value) { low = std::min(low, value), high = std::max(high, value); }
  /// Whether a value lies outside by more than half the width. Never when the range is not known.
  bool far_from(double value) const {
    return known() && (value < low - (high - low) / 2 || value > high + (high - low) / 2);
  }
  bool operator==(const Extent&) const = default;
};

/// How far predicted numbers lie from actual ones.
class Differences {
 public:
  /// A row whose actual number is NaN is left out.
  void add(double predicted, double actual, double weight);

  bool known() const { return rows_ > 0; }
  std::uint64_t rows() const { return rows_; }
  /// The mean absolute difference.
  double typical() const { return absolute_ / weight_; }
  double root_mean_square() const;
  double worst() const { return worst_; }
  /// None when the actual numbers do not vary.
  std::optional<double> r_squared() const;
  bool operator==(const Differences&) const = default;

 private:
  std::uint64_t rows_ = 0;
  double weight_ = 0, absolute_ = 0, squared_ = 0, worst_ = 0;
  /// The actual numbers are summed as distances from the first, so that a large mean costs no precision.
  double origin_ = 0, sum_ = 0, sum_of_squares_ = 0;
};

/// The area under the ROC curve, with its 95% interval: the chance that a row of the class scores above one without.
struct Auc {
  double value = 0;
  double low = 0;
  double high = 0;
  bool operator==(const Auc&) const = default;
};

/// Finds the AUC of probabilities without keeping them: those whose odds differ by under 0.1% count as tied.
class AucCounter {
 public:
  void add(double probability, bool positive, double weight);
  /// None unless there were rows of both kinds.
  std::optional<Auc> auc() const;

 private:
  struct Side {
    std::vector<double> bins;
    double weight = 0;
    double squares = 0;
  };
  Side positive_, negative_;
};

}  // namespace rulegen
