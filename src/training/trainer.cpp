#include "trainer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "rulegen/core/error.hpp"
#include "stopping.hpp"

namespace rulegen::training {
namespace {

/// About 10 ms of one core. Counted work, unlike a clock, makes the moments of interruption repeatable.
constexpr std::size_t work_between_polls = 300'000'000;
/// Guessing has a cross-entropy of the logarithm of the number of classes. A network whose loss is this far above that
/// has diverged: its ReLU units end up at 0 for every row.
constexpr double absurd_loss = 1000;

bool state_fits(const TrainingState& state, const Plan& plan, std::size_t rows) {
  for (const auto* values :
       {&state.weights, &state.first_moments, &state.second_moments, &state.averaged, &state.previous, &state.kept}) {
    if (values->size() != plan.weight_count()) return false;
  }
  return state.position < rows && state.curve.kept_epoch <= state.curve.epochs.size();
}

}  // namespace

TrainingState first_state(const Plan& plan, const Encoding& encoding, std::uint64_t seed) {
  Random random(seed, "network weights");
  std::vector<float> weights(plan.weight_count());
  // Glorot's range, for the inputs that a row has on.
  std::size_t fan_in = encoding.off() == 0 ? encoding.dense() + encoding.categories.size() : encoding.size;
  for (const LayerPlace& layer : plan.layers) {
    const double bound = std::sqrt(6.0 / static_cast<double>(fan_in + layer.units));
    for (std::size_t i = layer.weights; i < layer.end(); ++i)
      weights[i] = static_cast<float>(bound * (2 * random.unit() - 1));
    fan_in = layer.units;
  }
  const std::vector<float> zeros(weights.size());
  TrainingState state{weights, zeros, zeros, weights, weights, weights, Random(seed, "network rows")};
  state.stage = plan.stage;
  return state;
}

Trainer::Trainer(const Plan& plan, const Examples& examples, Split rows, TrainingState state)
    : plan_(plan),
      rows_(std::move(rows)),
      training_weight_(examples.total_weight(rows_.train)),
      validation_weight_(examples.total_weight(rows_.test)),
      backprop_(plan, examples),
      updater_(plan, rows_.train.size()),
      state_(std::move(state)) {
  if (!state_fits(state_, plan, rows_.train.size()))
    throw InputError("the saved state of training belongs to another table or other network settings");
  state_.curve.validated = !rows_.test.empty();
  state_.curve.numbers = plan.output == Output::number;
  state_.curve.epochs.reserve(plan.epochs);
}

std::optional<TrainingState> Trainer::run(const TrainingObserver& observer) && {
  StopRules stop_rules(plan_);
  std::optional<StopReason> reason;
  while (!reason) {
    Random order = state_.order;
    shuffled_ = rows_.train;
    order.shuffle(shuffled_);
    if (!run_batches(observer)) return std::nullopt;
    state_.order = order;
    record_epoch();
    reason = stop_rules.reason(state_.curve, largest_move());
    state_.previous = state_.weights;
    if (observer.on_epoch) observer.on_epoch(state_.curve, plan_.epochs);
  }
  state_.curve.stopped = *reason;
  return std::move(state_);
}

bool Trainer::run_batches(const TrainingObserver& observer) {
  while (state_.position < shuffled_.size()) {
    if (work_since_poll_ >= work_between_polls) {
      work_since_poll_ = 0;
      if (observer.keep_going && !observer.keep_going(state_)) return false;
    }
    const std::size_t count = std::min<std::size_t>(plan_.batch, shuffled_.size() - state_.position);
    const Score score = backprop_.differentiate({&shuffled_[state_.position], count}, state_.weights);
    updater_.step(state_, backprop_.gradient(), count);
    state_.position += count;
    state_.loss += score.loss;
    state_.right += score.right;
    work_since_poll_ += plan_.batch_work;
  }
  return true;
}

void Trainer::record_epoch() {
  const auto rows = static_cast<double>(std::exchange(state_.position, 0));
  Epoch epoch{std::exchange(state_.loss, 0) / training_weight_,
              static_cast<double>(std::exchange(state_.right, 0)) / rows};
  LearningCurve& curve = state_.curve;
  if (curve.validated) {
    const Score score = backprop_.evaluate(rows_.test, state_.averaged);
    epoch.validation_loss = score.loss / validation_weight_;
    epoch.validation_accuracy = static_cast<double>(score.right) / static_cast<double>(rows_.test.size());
  }
  curve.epochs.push_back(epoch);
  check_convergence(epoch.loss);
  if (!curve.validated || curve.kept_epoch == 0 ||
      epoch.validation_loss < curve.epochs[curve.kept_epoch - 1].validation_loss) {
    curve.kept_epoch = curve.epochs.size();
    state_.kept = state_.averaged;
  }
}

double Trainer::largest_move() const {
  float largest = 0;
  for (std::size_t i = 0; i < state_.weights.size(); ++i)
    largest = std::max(largest, std::abs(state_.weights[i] - state_.previous[i]));
  return largest;
}

void Trainer::check_convergence(double loss) const {
  const auto finite = [](double value) { return std::isfinite(value); };
  const bool unbounded = plan_.output == Output::softmax || plan_.output == Output::number;
  const bool absurd = unbounded && loss > absurd_loss;
  if (!absurd && finite(loss) && std::ranges::all_of(state_.weights, finite)) return;
  throw InputError("training diverged in epoch {}, with a loss of {:.3g}: lower network.rate (now {}){}",
                   state_.curve.epochs.size(), loss, plan_.rate,
                   plan_.inputs == NetworkInputs::raw ? ", or set network.inputs to scaled" : "");
}

}  // namespace rulegen::training
