#include "rulegen/reader/read.hpp"
#include "support/files.hpp"
#include "training_support.hpp"

namespace rulegen::test::training {
namespace {

const Settings perceptron = {{"model", {"perceptron"}}, {"inputs", {"raw"}}};
const Settings sigmoid_unit = {{"model", {"sigmoid"}}, {"inputs", {"raw"}}, {"rate", {"2"}}, {"epochs", {"20000"}}};

/// `outputs` are for (0, 0), (1, 0), (0, 1) and (1, 1).
Dataset gate(std::vector<int> outputs) {
  return Made(4)
      .numbers("x1", [](std::size_t row) { return row % 2; })
      .numbers("x2", [](std::size_t row) { return row / 2; })
      .labelled(2, [&](std::size_t row) { return outputs[row]; });
}
const Dataset and_gate = gate({0, 0, 0, 1});
const Dataset or_gate = gate({0, 1, 1, 1});
const Dataset xor_gate = gate({0, 1, 1, 0});

/// The weights (w1, w2, bias) after the perceptron has seen one row of AND.
std::vector<float> after_row(const std::vector<float>& weights, RowIndex row) {
  const TrainingState state{weights, {0, 0, 0}, {0, 0, 0}, weights, weights, weights};
  const Dataset one = and_gate.select(std::vector{row});
  const auto options = options_with(perceptron + Settings{{"epochs", {"1"}}});
  const DenseLayer layer = train_network(training_data(one), options, 1, {}, &state).value().layers.layers.at(0);
  return {layer.weights.at(0), layer.weights.at(1), layer.biases.at(0)};
}

LearningCurve sigmoid_curve(const Dataset& data, const Settings& changes) {
  return train(data, sigmoid_unit + changes).curve;
}

}  // namespace

TEST_CASE("the perceptron follows the course's AND example weight by weight") {
  const auto first = after_row({0.2F, 0.05F, 0.1F}, 0);
  CHECK(first == std::vector{0.2F, 0.05F, 0.0F});
  const auto second = after_row(first, 1);
  CHECK(second == std::vector{0.1F, 0.05F, -0.1F});
  CHECK(after_row(second, 2) == second);
  // The sum for (1, 0) is now exactly 0, which is class 0.
  CHECK(after_row(second, 1) == second);
}

TEST_CASE("one unit learns AND and OR but not XOR, which a hidden layer learns") {
  const auto seed = GENERATE(range(1, 6));
  for (const Dataset& data : {and_gate, or_gate}) {
    const TrainedNetwork network = train(data, perceptron, seed);
    CHECK(network.curve.stopped == StopReason::no_correction);
    CHECK(share_right(network, data) == 1);
    CHECK(share_right(train(data, sigmoid_unit, seed), data) == 1);
  }
  const TrainedNetwork failed = train(xor_gate, perceptron, seed);
  CHECK(failed.curve.stopped == StopReason::epochs);
  CHECK(share_right(failed, xor_gate) < 1);
  CHECK(share_right(train(xor_gate, {}, seed), xor_gate) == 1);
}

TEST_CASE("each way to stop ends training at the first epoch where it holds") {
  SECTION("an epoch limit") {
    const LearningCurve curve = sigmoid_curve(and_gate, {{"stop", {"none"}}, {"epochs", {"7"}}});
    CHECK(curve.stopped == StopReason::epochs);
    CHECK(curve.epochs.size() == 7);
  }
  SECTION("a pass with no correction") {
    const auto epochs = train(and_gate, perceptron).curve.epochs;
    CHECK(epochs.size() > 1);
    CHECK(std::ranges::find(epochs, 0.0, &Epoch::loss) == epochs.end() - 1);
  }
  SECTION("a target error") {
    const LearningCurve curve = sigmoid_curve(and_gate, {{"stop", {"target_error"}}, {"target_error", {"0.003"}}});
    CHECK(curve.stopped == StopReason::target_error);
    CHECK(std::ranges::find_if(curve.epochs, [](const Epoch& epoch) { return epoch.loss <= 0.003; }) ==
          curve.epochs.end() - 1);
  }
  SECTION("an error that no longer falls") {
    const LearningCurve curve = sigmoid_curve(and_gate, {{"patience", {"1"}}, {"batch", {"4"}}});
    CHECK(curve.stopped == StopReason::plateau);
    const auto small_fall = [](const Epoch& before, const Epoch& after) { return before.loss - after.loss <= 1e-4; };
    CHECK(std::ranges::adjacent_find(curve.epochs, small_fall) == curve.epochs.end() - 2);
    CHECK(sigmoid_curve(and_gate, {{"batch", {"4"}}}).epochs.size() > curve.epochs.size() + 14);
  }
  SECTION("stable weights") {
    const LearningCurve curve = sigmoid_curve(and_gate, {{"stop", {"stable_weights"}}, {"tolerance", {"0.01"}}});
    CHECK(curve.stopped == StopReason::stable_weights);
    const auto move_in = [&](std::size_t epoch) {
      const auto weights = [&](std::size_t epochs) {
        return train(and_gate, sigmoid_unit + Settings{{"stop", {"none"}}, {"epochs", {std::to_string(epochs)}}})
            .layers;
      };
      return largest_gap(flat_weights(weights(epoch - 1)), weights(epoch));
    };
    CHECK(move_in(curve.epochs.size()) <= 0.01);
    CHECK(move_in(curve.epochs.size() - 1) > 0.01);
  }
}

TEST_CASE("the paper's network is at least 96.5% right on its test rows, as the median of ten seeds", "[accuracy]") {
  auto files = defaults<DataOptions>();
  files.file = source_path("configs/data/wisconsin-paper-train.csv");
  files.test = source_path("configs/data/wisconsin-paper-test.csv");
  const Dataset data = read_dataset(files);
  const Dataset test = read_test_dataset(files, data);
  const Settings paper = {{"inputs", {"attributes"}}, {"hidden", {"3"}},      {"activation", {"logistic"}},
                          {"loss", {"squared"}},      {"optimizer", {"sgd"}}, {"rate", {"0.4"}},
                          {"momentum", {"0.95"}},     {"batch", {"1"}},       {"epochs", {"500"}},
                          {"stop", {"none"}}};
  std::vector<double> scores;
  for (int seed = 1; seed <= 10; ++seed) {
    const TrainedNetwork network = train(data, paper, seed);
    CHECK(network.description == "9-3-2 multilayer perceptron with logistic units, 500 epochs");
    scores.push_back(share_right(network, test));
  }
  std::ranges::sort(scores);
  CAPTURE(scores);
  CHECK((scores[4] + scores[5]) / 2 >= 0.965);
}

}  // namespace rulegen::test::training
