#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace rulegen {

/// A few thousand rows of the sample, and what a score should say about each.
struct Examples {
  bool logistic = true;  ///< Whether the targets are 0 and 1, and not numbers.
  std::vector<std::uint32_t> rows;
  std::vector<float> targets;
  std::vector<float> weights;
  /// A score that several premises test has an intercept for each.
  std::vector<std::uint32_t> intercept_of;
  std::size_t intercepts = 1;
};

/// What the gain of any further feature can be worked out from, without fitting it.
struct Curvature {
  std::size_t width = 0;  ///< A multiple of 8.
  /// For each example, `width` numbers: its place in an orthonormal basis of the present features, times its curvature.
  std::vector<float> basis;
  std::vector<float> curvatures;
  std::vector<float> residuals;  ///< The gradient that the present features cannot remove.
};

/// A weighted logistic or least-squares fit whose features come and go. It is the only place with linear algebra, and
/// knows nothing of rules.
class Regression {
 public:
  Regression(const Examples& examples, std::span<const double> intercepts);
  ~Regression();

  std::size_t features() const;
  void add(std::span<const float> values, double weight);
  /// The others make up for it as well as they can.
  void remove(std::size_t feature);
  /// One step of Newton's method, which is the whole way for least squares.
  void step();

  double loss() const;
  double weight(std::size_t feature) const;
  /// For each feature, by how much the loss would rise without it.
  std::vector<double> saliences();
  Curvature curvature();

  struct Rounded {
    std::vector<double> weights;
    std::vector<double> intercepts;
    double excess = 0;  ///< The loss that rounding adds.
  };
  /// Rounds one weight at a time, the largest first, and lets those that are still free make up for each error.
  Rounded round(const std::function<double(std::size_t feature, double weight)>& nearest);
  /// For a logistic fit: whether the rounded weights put no more examples on the wrong side than the exact ones.
  bool separates_as_well(const Rounded& rounded);

  /// The work since the last call.
  std::uint64_t take_work();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rulegen
