#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/training/layers.hpp"

namespace rulegen {

/// The last two are one layer that learns row by row: step units by the error rule, logistic ones by the delta rule.
enum class NetworkModel { mlp, perceptron, sigmoid };

/// `attributes` are the paper's, as data/thresholds.hpp defines and orders them: +1 where one holds, else -1.
enum class NetworkInputs { scaled, raw, attributes };

/// Cross-entropy goes with a softmax output, squared error with a logistic unit for each class.
enum class Loss { cross_entropy, squared };

enum class Optimizer { adam, sgd };

enum class StopReason { epochs, no_correction, plateau, stable_weights, target_error, validation };

/// The `network.` settings of training. An empty optional is `auto`: it follows from the model and the table's size.
struct TrainingOptions {
  NetworkModel model;
  NetworkInputs inputs;
  std::optional<std::vector<std::size_t>> hidden;
  Activation activation;
  Loss loss;
  Optimizer optimizer;
  std::optional<double> rate;
  double momentum;
  std::optional<double> weight_decay;
  std::optional<double> sparsity;
  std::optional<double> averaging;
  std::optional<std::size_t> batch;
  std::optional<std::size_t> epochs;
  std::optional<std::vector<StopReason>> stop;
  double validation_fraction;
  std::size_t patience;
  double tolerance;
  double target_error;

  void declare(SettingTable& table);
};

}  // namespace rulegen
