#include "rulegen/training/training.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "export.hpp"
#include "pruning.hpp"
#include "rulegen/core/error.hpp"
#include "trainer.hpp"

namespace rulegen {
namespace training {
namespace {

/// If the trial gets nearly all its validation rows right, the labels have no noise, and weak penalties are safe.
/// With a rare class that takes more, since always giving the main class would get most of them right.
Stage stage_after(const LearningCurve& trial, const ClassBalance& balance) {
  const double allowed_errors = std::min(0.05, balance.minority_share / 5);
  return trial.epochs.back().validation_accuracy >= 1 - allowed_errors ? Stage::noise_free : Stage::ordinary;
}

Split validation_split(const Plan& plan, const TrainingData& data, std::span<const std::int32_t> groups,
                       std::uint64_t seed) {
  constexpr double most_rows = 20'000;
  const double fraction = std::min(plan.validation_fraction, most_rows / static_cast<double>(data.table.rows));
  const std::vector<ClassId> ranges = quantile_strata(data.numbers);
  return stratified_split(ranges.empty() ? data.labels : ranges, groups, fraction,
                          Random(seed, "network validation")());
}

DenseLayers dense_layers(const Plan& plan, const std::vector<float>& weights) {
  DenseLayers network{{}, plan.activation};
  for (const LayerPlace& place : plan.layers) {
    const float* all = weights.data();
    network.layers.push_back({{all + place.weights, all + place.biases()}, {all + place.biases(), all + place.end()}});
  }
  return network;
}

/// `order` lists the layer's inputs as they are to come.
void reorder_inputs(DenseLayer& layer, const std::vector<std::size_t>& order) {
  const std::vector<float> before = layer.weights;
  for (std::size_t i = 0; i < order.size(); ++i)
    std::copy_n(&before[order[i] * layer.units()], layer.units(), &layer.weights[i * layer.units()]);
}

std::string describe(const Plan& plan, const LearningCurve& curve) {
  std::string text = std::to_string(plan.layers[0].inputs);
  for (const LayerPlace& layer : plan.layers) text += fmt::format("-{}", layer.units);
  if (plan.layers.size() > 1) {
    constexpr std::array names = {"ReLU", "tanh", "logistic"};
    text += fmt::format(" multilayer perceptron with {} units", names[static_cast<std::size_t>(plan.activation)]);
  } else {
    constexpr std::array names = {"softmax", "sigmoid", "step", "numeric"};
    text += fmt::format(" perceptron with a {} output", names[static_cast<std::size_t>(plan.output)]);
  }
  if (plan.scale.skewed) text += ", on a logarithmic scale";
  if (curve.kept_epoch < curve.epochs.size())
    return text + fmt::format(", {} epochs, of which epoch {} was the best", curve.epochs.size(), curve.kept_epoch);
  return text + fmt::format(", {} epoch{}", curve.kept_epoch, curve.kept_epoch == 1 ? "" : "s");
}

TrainedNetwork finished_network(const Plan& plan, const Examples& examples, const ClassBalance& balance,
                                const TrainingState& last, const TrainingData& data) {
  constexpr double rare_share = 0.1;
  const Encoding& encoding = examples.encoding();
  DenseLayers layers = dense_layers(plan, last.kept);
  if (balance.minority_share < rare_share && plan.output == Output::softmax && encoding.mode == NetworkInputs::scaled) {
    ignore_idle_columns(layers, examples, data.labels);
  }
  std::string onnx = export_onnx(encoding, layers, plan.output, plan.scale, data.class_names,
                                 data.layout != nullptr ? *data.layout : Layout());
  reorder_inputs(layers.layers[0], encoding.table_order());
  return {std::move(onnx), describe(plan, last.curve), last.curve, std::move(layers)};
}

}  // namespace
}  // namespace training

std::optional<TrainedNetwork> train_network(const TrainingData& data, const TrainingOptions& options,
                                            std::uint64_t seed, const TrainingObserver& observer,
                                            const TrainingState* resume) {
  using namespace training;
  const bool from_first_release = resume != nullptr && resume->from_first_release;
  const auto groups = from_first_release ? std::span<const std::int32_t>() : data.groups;
  const bool number = data.numbers.size() == data.table.rows && data.labels.empty() && data.class_names.empty();
  if (!number && (data.labels.size() != data.table.rows || data.class_names.size() < 2 || !data.numbers.empty()))
    throw InputError("{}: training needs a label for each row, and two classes or more", data.table.source);
  if (!data.weights.empty() && data.weights.size() != data.table.rows)
    throw InputError("{}: training needs a weight for each row, or none", data.table.source);
  const Encoding encoding(data.table, options.inputs,
                          options.inputs != NetworkInputs::attributes && !from_first_release);
  const ClassBalance balance = from_first_release || number ? ClassBalance() : class_balance(data);
  Plan plan =
      make_plan(options, encoding, data, balance, resume != nullptr ? std::optional(resume->stage) : std::nullopt);
  const Examples examples(encoding, data, plan.scale);
  const auto train_from = [&](const TrainingState* state, const TrainingObserver& watching) {
    TrainingState start = state != nullptr ? *state : first_state(plan, encoding, seed);
    start.from_first_release = from_first_release;
    return Trainer(plan, examples, validation_split(plan, data, groups, seed), std::move(start)).run(watching);
  };

  if (plan.stage == Stage::trial) {
    const auto trial = train_from(std::exchange(resume, nullptr), {observer.keep_going});
    if (!trial) return std::nullopt;
    plan = make_plan(options, encoding, data, balance, stage_after(trial->curve, balance));
  }
  const auto last = train_from(resume, observer);
  if (!last) return std::nullopt;

  return finished_network(plan, examples, balance, *last, data);
}

}  // namespace rulegen
