#include "rulegen/network/training.hpp"

#include <algorithm>
#include <array>

#include "export.hpp"
#include "rulegen/core/error.hpp"
#include "trainer.hpp"

namespace rulegen {
namespace training {
namespace {

Split validation_split(const Recipe& recipe, std::span<const ClassId> labels, std::uint64_t seed) {
  constexpr double most_rows = 20'000;
  const double fraction = std::min(recipe.validation_fraction, most_rows / static_cast<double>(labels.size()));
  return stratified_split(labels, {}, fraction, Random(seed, "network validation")());
}

DenseLayers dense_layers(const Recipe& recipe, const std::vector<float>& weights) {
  DenseLayers network{{}, recipe.activation};
  for (const LayerPlace& place : recipe.layers) {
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

std::string describe(const Recipe& recipe, const LearningCurve& curve) {
  std::string text = std::to_string(recipe.layers[0].inputs);
  for (const LayerPlace& layer : recipe.layers) text += fmt::format("-{}", layer.units);
  if (recipe.layers.size() > 1) {
    constexpr std::array names = {"ReLU", "tanh", "logistic"};
    text += fmt::format(" multilayer perceptron with {} units", names[static_cast<std::size_t>(recipe.activation)]);
  } else {
    constexpr std::array names = {"softmax", "sigmoid", "step"};
    text += fmt::format(" perceptron with a {} output", names[static_cast<std::size_t>(recipe.output)]);
  }
  if (curve.kept_epoch < curve.epochs.size())
    return text + fmt::format(", epoch {} of {}", curve.kept_epoch, curve.epochs.size());
  return text + fmt::format(", {} epoch{}", curve.kept_epoch, curve.kept_epoch == 1 ? "" : "s");
}

}  // namespace
}  // namespace training

std::optional<TrainedNetwork> train_network(const TrainingData& data, const TrainingOptions& options,
                                            std::uint64_t seed, const TrainingObserver& observer,
                                            const TrainingState* resume) {
  using namespace training;
  if (data.labels.size() != data.table.rows || data.class_names.size() < 2)
    throw InputError("{}: training needs a label for each row, and two classes or more", data.table.source);
  const Encoding encoding(data.table, options.inputs);
  const Recipe recipe(options, encoding, data.table.rows, data.class_names.size());
  const Examples examples(encoding, data.labels);
  Trainer trainer(recipe, examples, validation_split(recipe, data.labels, seed),
                  resume != nullptr ? *resume : first_state(recipe, encoding, seed));
  if (!trainer.run(observer)) return std::nullopt;

  const LearningCurve& curve = trainer.state().curve;
  DenseLayers layers = dense_layers(recipe, trainer.state().kept);
  std::string onnx = export_onnx(encoding, layers, recipe.output, data.class_names);
  reorder_inputs(layers.layers[0], encoding.table_order());
  return TrainedNetwork{std::move(onnx), describe(recipe, curve), curve, std::move(layers)};
}

}  // namespace rulegen
