#include "optimizer.hpp"

#include <algorithm>
#include <cmath>

#include "tasks.hpp"

namespace rulegen::training {
namespace {

constexpr float second_momentum = 0.999F;
constexpr float adam_epsilon = 1e-8F;

/// The numbers of one step.
struct StepSizes {
  float rate;
  float momentum;
  float per_row;
  float newest;  ///< The share of the new weights in the average.
  float weight_decay = 0;
  float sparsity = 0;
};

template <Optimizer Kind>
void move_weights(StepSizes sizes, TrainingState& state, const float* gradient, std::size_t begin, std::size_t end) {
  float* weights = state.weights.data();
  float* first = state.first_moments.data();
  float* second = state.second_moments.data();
  float* averaged = state.averaged.data();
#pragma omp simd
  for (std::size_t i = begin; i < end; ++i) {
    const float slope =
        sizes.per_row * gradient[i] + sizes.weight_decay * weights[i] + std::copysign(sizes.sparsity, weights[i]);
    if constexpr (Kind == Optimizer::adam) {
      first[i] = sizes.momentum * first[i] + (1 - sizes.momentum) * slope;
      second[i] = second_momentum * second[i] + (1 - second_momentum) * slope * slope;
      weights[i] -= sizes.rate * first[i] / (std::sqrt(second[i]) + adam_epsilon);
    } else {
      first[i] = sizes.momentum * first[i] - sizes.rate * slope;
      weights[i] += first[i];
    }
    averaged[i] = (1 - sizes.newest) * averaged[i] + sizes.newest * weights[i];
  }
}

/// Cross-entropy knows how noisy its labels are, and a squared error does not. So the penalties of a network for a
/// number are scaled by the share of the variance that its last epoch left unexplained, as a prior's would be.
double penalty_scale(const Plan& plan, const LearningCurve& curve) {
  if (plan.output != Output::number || curve.epochs.empty()) return 1;
  constexpr double least_noise = 0.02;  // Or a small table would be learnt by heart as the penalties fade.
  return std::clamp(2 * curve.epochs.back().loss, least_noise, 1.0);
}

}  // namespace

WeightUpdater::WeightUpdater(const Plan& plan, std::size_t rows_per_epoch)
    : plan_(plan),
      averaged_steps_(plan.averaging * static_cast<double>(rows_per_epoch) / static_cast<double>(plan.batch)) {
  constexpr std::size_t longest = 4096;
  for (const LayerPlace& layer : plan.layers) {
    for (std::size_t first = layer.weights; first < layer.biases(); first += longest)
      ranges_.push_back({first, std::min(longest, layer.biases() - first), true});
    ranges_.push_back({layer.biases(), layer.units, false});
  }
}

void WeightUpdater::step(TrainingState& state, std::span<const float> gradient, std::size_t rows) const {
  const auto steps = static_cast<double>(++state.steps);
  const bool adam = plan_.optimizer == Optimizer::adam;
  // Adam's moments start at zero, and this undoes their lag.
  const double lag = adam ? std::sqrt(1 - std::pow(second_momentum, steps)) / (1 - std::pow(plan_.momentum, steps)) : 1;
  // The average never spans more than the last eighth of training, so that it forgets the random start.
  const double span = std::max(1.0, std::min(averaged_steps_, steps / 8));
  const StepSizes plain{static_cast<float>(plan_.rate * lag), static_cast<float>(plan_.momentum),
                        1 / static_cast<float>(rows), static_cast<float>(1 / span)};
  StepSizes penalised = plain;
  const double scale = penalty_scale(plan_, state.curve);
  penalised.weight_decay = static_cast<float>(scale * plan_.weight_decay);
  penalised.sparsity = static_cast<float>(scale * plan_.sparsity);

  const auto move = adam ? move_weights<Optimizer::adam> : move_weights<Optimizer::sgd>;
  run_tasks(plan_.threaded(), ranges_.size(), [&](std::size_t index) {
    const WeightRange& range = ranges_[index];
    move(range.penalised ? penalised : plain, state, gradient.data(), range.first, range.first + range.count);
  });
}

}  // namespace rulegen::training
