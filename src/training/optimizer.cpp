#include "optimizer.hpp"

#include <algorithm>
#include <cmath>

#include "tasks.hpp"

namespace rulegen::training {
namespace {

constexpr float second_momentum = 0.999F;
constexpr float adam_epsilon = 1e-8F;

/// The numbers of one step.
struct Pace {
  float rate;
  float momentum;
  float per_row;
  float newest;  ///< The share of the new weights in the average.
  float weight_decay = 0;
  float sparsity = 0;
};

template <Optimizer Kind>
void move_weights(Pace pace, TrainingState& state, const float* gradient, std::size_t begin, std::size_t end) {
  float* weights = state.weights.data();
  float* first = state.first_moments.data();
  float* second = state.second_moments.data();
  float* averaged = state.averaged.data();
#pragma omp simd
  for (std::size_t i = begin; i < end; ++i) {
    const float slope =
        pace.per_row * gradient[i] + pace.weight_decay * weights[i] + std::copysign(pace.sparsity, weights[i]);
    if constexpr (Kind == Optimizer::adam) {
      first[i] = pace.momentum * first[i] + (1 - pace.momentum) * slope;
      second[i] = second_momentum * second[i] + (1 - second_momentum) * slope * slope;
      weights[i] -= pace.rate * first[i] / (std::sqrt(second[i]) + adam_epsilon);
    } else {
      first[i] = pace.momentum * first[i] - pace.rate * slope;
      weights[i] += first[i];
    }
    averaged[i] = (1 - pace.newest) * averaged[i] + pace.newest * weights[i];
  }
}

}  // namespace

WeightUpdater::WeightUpdater(const Recipe& recipe, std::size_t rows_per_epoch)
    : recipe_(recipe),
      averaged_steps_(recipe.averaging * static_cast<double>(rows_per_epoch) / static_cast<double>(recipe.batch)) {
  constexpr std::size_t longest = 4096;
  for (const LayerPlace& layer : recipe.layers) {
    for (std::size_t first = layer.weights; first < layer.biases(); first += longest)
      stretches_.push_back({first, std::min(longest, layer.biases() - first), true});
    stretches_.push_back({layer.biases(), layer.units, false});
  }
}

void WeightUpdater::step(TrainingState& state, std::span<const float> gradient, std::size_t rows) const {
  const auto steps = static_cast<double>(++state.steps);
  const bool adam = recipe_.optimizer == Optimizer::adam;
  // Adam's moments start at zero, and this undoes their lag.
  const double lag =
      adam ? std::sqrt(1 - std::pow(second_momentum, steps)) / (1 - std::pow(recipe_.momentum, steps)) : 1;
  // The average never spans more than the last eighth of training, so that it forgets the random start.
  const double span = std::max(1.0, std::min(averaged_steps_, steps / 8));
  const Pace plain{static_cast<float>(recipe_.rate * lag), static_cast<float>(recipe_.momentum),
                   1 / static_cast<float>(rows), static_cast<float>(1 / span)};
  Pace penalised = plain;
  penalised.weight_decay = static_cast<float>(recipe_.weight_decay);
  penalised.sparsity = static_cast<float>(recipe_.sparsity);

  const auto move = adam ? move_weights<Optimizer::adam> : move_weights<Optimizer::sgd>;
  run_tasks(recipe_.threaded(), stretches_.size(), [&](std::size_t index) {
    const Stretch& stretch = stretches_[index];
    move(stretch.penalised ? penalised : plain, state, gradient.data(), stretch.first, stretch.first + stretch.count);
  });
}

}  // namespace rulegen::training
