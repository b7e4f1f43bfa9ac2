#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "balance.hpp"
#include "encoding.hpp"
#include "number_scale.hpp"
#include "outputs.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// Where a layer is in the one vector of all weights.
struct LayerPlace {
  std::size_t inputs;
  std::size_t units;
  std::size_t weights;

  std::size_t biases() const { return weights + inputs * units; }
  std::size_t end() const { return biases() + units; }
};

using Stage = TrainingState::Stage;

/// Every hyperparameter of one training: the options, with each `auto` replaced by a value that suits the table. It
/// follows from the table and the options alone, so a resumed training makes it anew instead of storing it.
struct Plan {
  std::size_t weight_count() const { return layers.back().end(); }
  bool stops_on(StopReason reason) const;
  /// Whether a batch is worth several threads, which it is from a few milliseconds on. They wait for each other three
  /// times in a batch, and on a busy machine one wait can take that long.
  bool threaded() const;

  Stage stage;
  NetworkInputs inputs;
  std::vector<LayerPlace> layers;
  Activation activation;
  Output output;
  NumberScale scale;  ///< When that is a number.

  Optimizer optimizer;
  double rate;
  double momentum;
  double weight_decay;
  double sparsity;
  double averaging;
  std::size_t batch;

  std::size_t epochs;
  std::vector<StopReason> stop;
  double validation_fraction;  ///< 0 without early stopping.
  std::size_t patience;
  double tolerance;
  double target_error;

  std::size_t batch_work;  ///< Roughly the multiplications that one batch takes.
};

/// Without a `stage`, for the first one. Throws InputError for settings that contradict each other, or that ask for too
/// much memory.
Plan make_plan(const TrainingOptions& options, const Encoding& encoding, const TrainingData& data,
               const ClassBalance& balance, std::optional<Stage> stage);

}  // namespace rulegen::training
