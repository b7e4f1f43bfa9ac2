#include <utility>

#include "training_support.hpp"

namespace rulegen::test::training {
namespace {

/// The mean loss with its penalties, from the textbook's formulas.
struct Objective {
  Objective(const Dataset& data, const Settings& settings)
      : options(options_with(settings)),
        labels(data.labels),
        // A step this small leaves the random start as it is.
        start(train(data, settings + Settings{{"rate", {"1e-12"}}, {"epochs", {"1"}}}).layers) {
    for (std::size_t row = 0; row < labels.size(); ++row)
      inputs.push_back(plain_inputs(data.features, row, options.inputs == NetworkInputs::attributes));
  }

  double row_loss(const std::vector<double>& sums, ClassId label) const {
    const bool squared = options.loss == Loss::squared || options.model == NetworkModel::sigmoid;
    double total = 0;
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
      const bool target = sums.size() == 1 ? label == 1 : label == static_cast<ClassId>(unit);
      total += squared ? std::pow(logistic(sums[unit]) - target, 2) / 2 : std::exp(sums[unit] - sums[label]);
    }
    return squared ? total : std::log(total);
  }

  double operator()(const std::vector<double>& weights) const {
    double loss = 0;
    for (std::size_t row = 0; row < labels.size(); ++row)
      loss += row_loss(naive_sums(start, weights, inputs[row]), labels[row]) / static_cast<double>(labels.size());
    const double* weight = weights.data();
    for (const DenseLayer& layer : start.layers) {
      for (std::size_t i = 0; i < layer.weights.size(); ++i, ++weight)
        loss += *options.weight_decay * *weight * *weight / 2 + *options.sparsity * std::abs(*weight);
      weight += layer.units();
    }
    return loss;
  }

  std::vector<double> finite_differences(std::vector<double> weights) const {
    constexpr double nudge = 1e-7;
    const double here = (*this)(weights);
    std::vector<double> slopes;
    for (double& weight : weights) {
      const double before = std::exchange(weight, weight + nudge);
      slopes.push_back(((*this)(weights)-here) / nudge);
      weight = before;
    }
    return slopes;
  }

  TrainingOptions options;
  std::vector<ClassId> labels;
  DenseLayers start;
  std::vector<std::vector<float>> inputs;
};

const Settings whole_batches = {{"inputs", {"raw"}},  {"optimizer", {"sgd"}},     {"batch", {"1000"}},
                                {"averaging", {"0"}}, {"weight_decay", {"0.01"}}, {"sparsity", {"0.002"}},
                                {"rate", {"1"}},      {"epochs", {"1"}}};

void check_gradient(const Dataset& data, const Settings& changes) {
  const Objective objective(data, whole_batches + changes);
  std::vector<double> weights = flat_weights(objective.start);
  const std::vector<double> slopes = objective.finite_differences(weights);
  for (std::size_t i = 0; i < weights.size(); ++i) weights[i] -= slopes[i];
  CHECK(largest_gap(weights, objective.start) > 1e-2);
  CHECK(largest_gap(weights, train(data, whole_batches + changes).layers) < 1e-5);
}

}  // namespace

TEST_CASE("one step of gradient descent moves each weight by its finite difference") {
  const std::string activation = GENERATE("relu", "tanh", "logistic");
  const std::string loss = GENERATE("cross_entropy", "squared");
  const std::string inputs = GENERATE("raw", "attributes");
  CAPTURE(activation, loss, inputs);
  check_gradient(mixed_table(37, 3),
                 {{"hidden", {"5", "4"}}, {"activation", {activation}}, {"loss", {loss}}, {"inputs", {inputs}}});
}

TEST_CASE("the gradient holds without a hidden layer, at depth, and over every size of tile") {
  check_gradient(mixed_table(37, 3), {{"hidden", {"none"}}});
  check_gradient(mixed_table(9, 2), {{"hidden", {"3", "3", "3", "3"}}, {"activation", {"tanh"}}});
  check_gradient(mixed_table(13, 2), {{"hidden", {"47", "2"}}, {"activation", {"tanh"}}});
}

TEST_CASE("the sigmoid unit follows the delta rule") {
  check_gradient(mixed_table(37, GENERATE(2, 3)), {{"model", {"sigmoid"}}});
}

TEST_CASE("momentum and Adam follow their published formulas") {
  const bool adam = GENERATE(false, true);
  const Dataset data = mixed_table(21, 2);
  const Settings settings = whole_batches + Settings{{"optimizer", {adam ? "adam" : "sgd"}},
                                                     {"hidden", {"3"}},
                                                     {"activation", {"tanh"}},
                                                     {"rate", {"0.05"}},
                                                     {"momentum", {"0.8"}},
                                                     {"epochs", {"5"}},
                                                     {"sparsity", {"0"}}};
  const Objective objective(data, settings);
  std::vector<double> weights = flat_weights(objective.start);
  std::vector<double> first(weights.size());
  std::vector<double> second(weights.size());
  for (int step = 1; step <= 5; ++step) {
    const std::vector<double> slopes = objective.finite_differences(weights);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      first[i] = 0.8 * first[i] + (adam ? 0.2 : 1) * slopes[i];
      second[i] = 0.999 * second[i] + 0.001 * slopes[i] * slopes[i];
      const double spread = std::sqrt(second[i] / (1 - std::pow(0.999, step)));
      weights[i] -= 0.05 * (adam ? first[i] / (1 - std::pow(0.8, step)) / spread : first[i]);
    }
  }
  CHECK(largest_gap(weights, train(data, settings).layers) < 2e-4);
}

}  // namespace rulegen::test::training
