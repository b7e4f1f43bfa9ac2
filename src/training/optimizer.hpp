#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "recipe.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// Moves the weights, their moments and their running average by one batch's gradient.
class WeightUpdater {
 public:
  WeightUpdater(const Recipe& recipe, std::size_t rows_per_epoch);

  /// `gradient` is summed over `rows`.
  void step(TrainingState& state, std::span<const float> gradient, std::size_t rows) const;

 private:
  /// One thread's share of the weights.
  struct Stretch {
    std::size_t first;
    std::size_t count;
    bool penalised;  ///< Biases are not.
  };

  const Recipe& recipe_;
  std::vector<Stretch> stretches_;
  double averaged_steps_;
};

}  // namespace rulegen::training
