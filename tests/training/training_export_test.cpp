#include <numeric>

#include "training_support.hpp"

namespace rulegen::test::training {
namespace {

std::vector<double> naive_probabilities(std::vector<double> sums, const TrainingOptions& options) {
  const bool softmax = options.model == NetworkModel::mlp && options.loss == Loss::cross_entropy;
  if (sums.size() == 1) sums = {-sums[0], sums[0]};
  const double top = std::ranges::max(sums);
  for (double& sum : sums) {
    sum = options.model == NetworkModel::perceptron ? sum == top : (softmax ? std::exp(sum) : logistic(sum));
  }
  const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
  for (double& sum : sums) sum /= total;
  return sums;
}

}  // namespace

TEST_CASE("the exported file, the plain layers and plain loops agree for every kind of network") {
  const Settings kind =
      GENERATE(Settings{{"hidden", {"6", "5"}}}, Settings{{"hidden", {"none"}}}, Settings{{"activation", {"tanh"}}},
               Settings{{"activation", {"logistic"}}, {"loss", {"squared"}}}, Settings{{"model", {"sigmoid"}}},
               Settings{{"model", {"perceptron"}}});
  const std::string inputs = GENERATE("raw", "attributes");
  const int classes = GENERATE(2, 3);
  CAPTURE(kind.begin()->second, inputs, classes);
  const Settings settings = kind + Settings{{"inputs", {inputs}}, {"epochs", {"20"}}};
  const Dataset data = mixed_table(90, classes);
  const TrainedNetwork network = train(data, settings);
  const Answers answers = imported_answers(network, data.features);

  double gap = 0;
  std::vector<ClassId> plain;
  for (std::size_t row = 0; row < data.features.rows; ++row) {
    const std::vector<float> values = plain_inputs(data.features, row, inputs == "attributes");
    plain.push_back(network.layers.classify(values));
    const auto sums = naive_sums(network.layers, flat_weights(network.layers), values);
    const auto expected = naive_probabilities(sums, options_with(settings));
    for (int id = 0; id < classes; ++id)
      gap = std::max(gap, std::abs(expected[id] - answers.probabilities[row * classes + id]));
  }
  CHECK(gap < 1e-5);
  CHECK(plain == answers.classes);
}

TEST_CASE("the exported scaling gives the loss that training saw") {
  Made data = mixed_table(300, 3);
  Random random(2);
  data.numbers("tiny", [&](std::size_t) { return random.unit() * 1e-6; });
  data.numbers("huge", [&](std::size_t) { return 1e15 + static_cast<double>(random.below(9)); });
  data.numbers("wild", [&](std::size_t row) { return row % 50 == 0 ? 1.7e308 : std::tan(3.14 * random.unit()); });
  data.numbers("ends", [](std::size_t row) { return row % 3 == 0 ? 1.7e308 : -1.7e308; });
  data.numbers("constant", [](std::size_t) { return 4; }).numbers("blank", [](std::size_t) { return NAN; });
  const TrainedNetwork network = train(data, {{"rate", {"1e-12"}}, {"epochs", {"1"}}});

  const Answers answers = imported_answers(network, data.features);
  double loss = 0;
  for (std::size_t row = 0; row < 300; ++row) loss -= std::log(answers.probabilities[row * 3 + data.labels[row]]) / 300;
  CHECK(loss == Approx(network.curve.epochs[0].loss).epsilon(1e-5));
  CHECK(share_right(network, data) == Approx(network.curve.epochs[0].accuracy));
}

TEST_CASE("an unseen category turns on no input, and a missing cell is a category only if training had one") {
  Made data(60);
  data.categories("with gaps", 2, [](std::size_t row) { return static_cast<int>(row % 3) - 1; });
  data.categories("whole", 3, [](std::size_t row) { return row % 2; });
  data.labelled(2, [](std::size_t row) { return row % 3 == 0; });
  const TrainedNetwork network = train(data, {{"hidden", {"none"}}, {"epochs", {"30"}}});
  CHECK(network.layers.layers[0].inputs() == 5);

  Made fresh(2);
  fresh.categories("with gaps", 9, [](std::size_t row) { return row == 0 ? 8 : -1; });
  fresh.categories("whole", 3, [](std::size_t row) { return row == 0 ? 2 : -1; });
  const Answers answers = imported_answers(network, fresh.features);
  const auto expected = [&](const std::vector<float>& inputs) {
    return naive_probabilities(naive_sums(network.layers, flat_weights(network.layers), inputs), options_with({}))[0];
  };
  CHECK(answers.probabilities[0] == Approx(expected({0, 0, 0, 0, 0})));
  CHECK(answers.probabilities[2] == Approx(expected({1, 0, 0, 0, 0})));
}

TEST_CASE("the graph itself takes the table's further spellings of a missing cell as missing") {
  Made data = mixed_table(120, 2);
  data.layout.missing = {"-999", "unknown"};
  data.layout.missing_in = {{"weight", {"-9"}}};
  const TrainedNetwork network =
      train(data, {{"inputs", {GENERATE("scaled", "raw", "attributes")}}, {"epochs", {"5"}}});
  const auto answer = [&](const std::string& colour, double size, double weight) {
    Table row = data.features.select(std::vector<RowIndex>{0});
    row.columns[0].categories = {colour};
    row.columns[0].codes = {colour.empty() ? Column::missing_code : 0};
    row.columns[1].numbers = {size};
    row.columns[4].numbers = {weight};
    return imported_answers(network, row).probabilities;
  };
  CHECK(answer("unknown", -999, -999) == answer("", NAN, NAN));
  CHECK(answer("v1", 0.5, -9) == answer("v1", 0.5, NAN));
  if (answer("v1", -8, 1) != answer("v1", NAN, 1)) CHECK(answer("v1", -9, 1) != answer("v1", NAN, 1));
  CHECK(Network::from_bytes(network.onnx, "network.onnx").columns()[0].categories ==
        data.features.columns[0].categories);
}

TEST_CASE("columns and classes keep their names, even those that the graph would use itself") {
  const Made plain = mixed_table(60, 2);
  Made data = plain;
  const std::vector<std::string> names = {"constant_2", "Concat_1", "id", "label", "é \"x\""};
  for (std::size_t i = 0; i < names.size(); ++i) data.features.columns[i].name = names[i];

  data.classes = {"b\"\n", "à"};
  const Settings brief = {{"epochs", {"3"}}};
  const Network network = Network::from_bytes(train(data, brief).onnx, "network.onnx");

  std::vector<std::string> found;
  for (const NetworkColumn& column : network.columns()) found.push_back(column.name);
  CHECK(found == std::vector<std::string>{"constant_2", "Concat_1", "label", "é \"x\""});
  CHECK(network.classes() == data.classes);
  CHECK(network.answer(data.features).probabilities ==
        imported_answers(train(plain, brief), plain.features).probabilities);
}

}  // namespace rulegen::test::training
