#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "plan.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// Moves the weights, their moments and their running average by one batch's gradient.
class WeightUpdater {
 public:
  WeightUpdater(const Plan& plan, std::size_t rows_per_epoch);

  /// `gradient` is summed over `rows`.
  void step(TrainingState& state, std::span<const float> gradient, std::size_t rows) const;

 private:
  /// One thread's share of the weights.
  struct WeightRange {
    std::size_t first;
    std::size_t count;
    bool penalised;  ///< Biases are not.
  };

  const Plan& plan_;
  std::vector<WeightRange> ranges_;
  double averaged_steps_;
};

}  // namespace rulegen::training
