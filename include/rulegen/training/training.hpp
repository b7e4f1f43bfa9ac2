#pragma once

#include <boost/serialization/version.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/training/layers.hpp"
#include "rulegen/training/training_options.hpp"

namespace rulegen {

/// One point of the learning curve. Losses follow the rows' weights, and accuracies count rows.
/// The training figures are means over the pass, taken as the weights moved.
struct Epoch {
  double loss = 0;
  double accuracy = 0;
  double validation_loss = 0;  ///< These two are 0 unless the curve is `validated`.
  double validation_accuracy = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& loss& accuracy& validation_loss& validation_accuracy;
  }
};

struct LearningCurve {
  std::vector<Epoch> epochs;
  bool validated = false;      ///< Whether rows were set aside for early stopping.
  std::size_t kept_epoch = 0;  ///< The epoch, from 1, whose weights the network has.
  StopReason stopped = StopReason::epochs;
  /// For a network that predicts a number, the accuracies are 0, and always giving the mean has a loss of 0.5.
  bool numbers = false;

  /// Why training stopped, in words, such as "a pass needed no correction".
  std::string stop_text() const;
  /// A header and a line for each epoch.
  std::string csv() const;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& epochs& validated& kept_epoch& stopped;
    if (version > 0) archive& numbers;
  }
};

struct TrainedNetwork {
  std::string onnx;         ///< The bytes of network.onnx, with scaling, encoding and class names.
  std::string description;  ///< One line, such as "9-3-2 perceptron with logistic units, 500 epochs".
  LearningCurve curve;
  DenseLayers layers;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& onnx& description& curve& layers;
  }
};

/// All that training needs to go on from a moment between two batches, given the same table, options and seed.
struct TrainingState {
  /// A small table of categories first has a trial, which tells whether its classes follow from its columns exactly.
  enum class Stage { ordinary, trial, noise_free };

  std::vector<float> weights;         ///< Layer after layer: a DenseLayer's weights, then its biases.
  std::vector<float> first_moments;   ///< Adam's mean gradient, or the velocity of SGD.
  std::vector<float> second_moments;  ///< Adam's mean squared gradient.
  std::vector<float> averaged;        ///< The running average of the weights.
  std::vector<float> previous;        ///< The weights at the start of this epoch.
  std::vector<float> kept;            ///< The average at the end of `curve.kept_epoch`.
  Random order;                       ///< As it was before it shuffled this epoch's rows.
  std::uint64_t steps = 0;
  std::uint64_t position = 0;  ///< Rows done in this epoch.
  std::uint64_t right = 0;     ///< Those of them that got their class.
  double loss = 0;             ///< Their summed loss.
  LearningCurve curve;
  Stage stage = Stage::ordinary;
  /// Release 0.1 ordered the inputs as the table does, and paid no regard to groups or rare classes. Its weights
  /// and its place in the epoch mean something only on those terms, so training that it began ends on them.
  bool from_first_release = false;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& weights& first_moments& second_moments& averaged& previous& kept& order;
    archive& steps& position& right& loss& curve& stage;
    if (version == 0)
      from_first_release = true;
    else
      archive& from_first_release;
  }
};

/// Both are optional, and are called on the thread that called `train_network`.
struct TrainingObserver {
  /// Called every few tens of milliseconds with the live state, which it may copy. False interrupts training.
  std::function<bool(const TrainingState&)> keep_going;
  /// Called after each epoch, with the curve so far and the most epochs that there can be.
  std::function<void(const LearningCurve&, std::size_t epoch_limit)> on_epoch;
};

/// What a network learns from. Columns that are `left_out` are skipped; the target must be absent or one of those.
struct TrainingData {
  const Table& table;
  std::span<const ClassId> labels;  ///< One for each row.
  std::span<const std::string> class_names;
  std::span<const std::int32_t> groups;  ///< One for each row, or none. A group validates whole or not at all.
  const Layout* layout = nullptr;  ///< If given, the network's graph takes its spellings of a missing cell as missing.
  /// One for each row, above 0, or none. A row counts for that much in the loss, in training and in validation.
  std::span<const double> weights;
  /// In place of labels and class names, for a network that is to predict a number.
  std::span<const double> numbers;
};

/// Trains a network, from the start or from `resume`. Empty when the observer interrupted it; the state that it was
/// shown then resumes to the same bytes. The result does not depend on the number of threads, nor on the
/// order of the columns unless the inputs are the paper's attributes.
/// Throws InputError when the loss diverges, the settings do not fit the table or the state does not fit either.
std::optional<TrainedNetwork> train_network(const TrainingData& data, const TrainingOptions& options,
                                            std::uint64_t seed, const TrainingObserver& observer = {},
                                            const TrainingState* resume = nullptr);

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::LearningCurve, 1)
BOOST_CLASS_VERSION(rulegen::TrainingState, 1)
