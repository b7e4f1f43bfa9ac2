#include "number_scale.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/core/error.hpp"

namespace rulegen::training {

NumberScale NumberScale::fitted_to(std::span<const double> numbers, std::span<const double> weights) {
  constexpr double least_skewness = 1.5;
  const auto mean_of = [&](auto term) {
    double sum = 0;
    double total = 0;
    for (std::size_t row = 0; row < numbers.size(); ++row) {
      const double weight = weights.empty() ? 1 : weights[row];
      sum += weight * term(numbers[row]);
      total += weight;
    }
    return sum / total;
  };
  const auto [low, high] = std::ranges::minmax(numbers);
  const double mean = mean_of([](double number) { return number; });
  const double deviation = std::sqrt(mean_of([&](double number) { return std::pow(number - mean, 2); }));
  if (low == high) throw InputError("every training row has the label {}, so there is nothing to learn", low);
  if (!std::isnormal(deviation))
    throw InputError("the labels, from {} to {}, are too large or small to train on", low, high);
  const double skewness = mean_of([&](double number) { return std::pow((number - mean) / deviation, 3); });
  if (low < 0 || skewness < least_skewness) return {mean, deviation};
  const double deviance = mean_of([&](double number) { return 4 * std::pow(std::sqrt(number / mean) - 1, 2); });
  return {mean, std::sqrt(deviance), true, std::log(2 * high / mean)};
}

Score NumberScale::score(std::span<const Target> targets, std::span<const float> sums, std::span<float> errors) const {
  constexpr double farthest = 20;  // Keeps the exponential finite after a wild step.
  Score score;
  for (std::size_t row = 0; row < targets.size(); ++row) {
    const double target = targets[row].number;
    double slope = sums[row] - target;
    double loss = slope * slope / 2;
    if (skewed) {
      const double root = std::exp(std::clamp(spread * sums[row], -farthest, farthest) / 2);
      slope = (root - target / root) / spread;
      loss = 2 * std::pow((std::sqrt(target) - root) / spread, 2) / root;
    }
    errors[row] = static_cast<float>(targets[row].weight * slope);
    score.loss += targets[row].weight * loss;
  }
  return score;
}

}  // namespace rulegen::training
