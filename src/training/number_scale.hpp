#pragma once

#include <span>

#include "outputs.hpp"

namespace rulegen::training {

/// How the last unit's sum stands for a predicted number. A sum of 0 is the mean and 1 is a typical step from it, so
/// the same rates and penalties suit prices and doses alike.
///
/// An amount with a long tail is predicted as `mean * exp(spread * sum)`, under Tweedie's deviance of power 1.5. A few
/// huge values then cannot drown the others. Unlike a fit to logarithms this allows zeros, and still aims at the mean.
struct NumberScale {
  /// `weights` may be empty. Throws InputError for numbers too large to square.
  static NumberScale fitted_to(std::span<const double> numbers, std::span<const double> weights);

  /// What `Target::number` is for this label.
  float target(double number) const { return static_cast<float>(skewed ? number / mean : (number - mean) / spread); }
  /// As `score_outputs`. The loss is scaled so that always giving the mean has 0.5.
  Score score(std::span<const Target> targets, std::span<const float> sums, std::span<float> errors) const;

  double mean = 0;
  double spread = 1;
  bool skewed = false;
  double largest_exponent = 0;  ///< Keeps an unusual row's prediction within twice the largest label.
};

}  // namespace rulegen::training
