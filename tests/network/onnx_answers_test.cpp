#include "onnx_support.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen::test {
namespace {

Answers answers_of(const std::string& nodes, const std::vector<double>& x, const std::string& outputs = "float[N] y") {
  return network_of("(float[N," + std::to_string(x.size()) + "] x) => (" + outputs + ") <float[1] one = {1.0}> {" +
                    nodes + "}")
      .answer(one_row(x));
}

TEST_CASE("the graph, not the data, says whether scores are probabilities") {
  check_near(answers_of("y = Identity(x)", {0.25, 0.75}).probabilities, {0.37754, 0.62246});
  for (const std::string nodes : {"y = Softmax(x)", "y = LogSoftmax(x)", "l = LogSoftmax(x) y = Exp(l)",
                                  "e = Exp(x) s = ReduceSum(e) y = Div(e, s)"}) {
    INFO(nodes);
    check_near(answers_of(nodes, {0.25, 0.75}).probabilities, {0.37754, 0.62246});
  }
  for (const std::string nodes : {"y = Identity(x)", "y = Sigmoid(x)", "s = Sigmoid(x) y = Log(s)",
                                  "n = Neg(x) e = Exp(n) s = Add(e, one) y = Div(one, s)"}) {
    INFO(nodes);
    const Answers answers = answers_of(nodes, {0.25});
    check_near(answers.probabilities, {0.43782, 0.56218});
    CHECK(answers.classes[0] == 1);
  }
}

TEST_CASE("scores that are looked up are probabilities when all that are listed are") {
  const auto looked_up = [](const std::string& values) {
    return answers_of("y = LabelEncoder<keys_floats = [1.0, 2.0], values_floats = [" + values + "]>(x)", {1});
  };
  check_near(looked_up("0.25, 0.75").probabilities, {0.75, 0.25});
  check_near(looked_up("0.25, -3.0").probabilities, {0.43782, 0.56218});
  check_near(answers_of("y = OneHotEncoder<cats_int64s = [0, 1]>(x)", {1}).probabilities, {0, 1});
}

TEST_CASE("a graph's own label decides the class") {
  const std::string cautious = "p = Sigmoid(x) label = Greater(x, one)";
  CHECK(answers_of(cautious, {0.5}, "bool[N] label, float[N] p").classes[0] == 0);
  CHECK(answers_of(cautious, {1.5}, "bool[N] label, float[N] p").classes[0] == 1);
  const Answers label_only = answers_of("label = ArgMax<axis = 1>(x)", {0.25, 0.75}, "int64[N] label");
  CHECK(label_only.classes[0] == 1);
  check_near(label_only.probabilities, {0.37754, 0.62246});
}

TEST_CASE("scores are found among other outputs, or the choice is refused") {
  const Answers answers = answers_of("hidden = Neg(x) logits = Abs(x)", {1, 2}, "float[N] hidden, float[N] logits");
  CHECK(answers.classes[0] == 1);
  CHECK_THROWS_WITH(answers_of("a = Neg(x) b = Abs(x)", {1, 2}, "float[N] a, float[N] b"), Says("2 outputs"));
}

TEST_CASE("a fixed batch size, or none, takes any number of rows") {
  const Table table = table_with({number_column("a", {1, 5, 2}), number_column("b", {2, 3, 7})});
  for (const std::string graph : {"(float[1,2] x) => (float[1,2] y) <int64[2] s = {1, 2}> { y = Reshape(x, s) }",
                                  "(float[32,2] x) => (float[32,2] y) <int64[2] s = {32, -1}> { y = Reshape(x, s) }",
                                  "(float[2] x) => (float[2] y) { y = Softmax<axis = 0>(x) }"}) {
    CHECK(network_of(graph).answer(table).classes == std::vector<ClassId>{1, 0, 1});
  }
}

void add_weights(onnx::ModelProto& model, const std::string& name, std::int64_t rows, std::int64_t columns,
                 Random& random) {
  onnx::TensorProto& weights = *model.mutable_graph()->add_initializer();
  weights.set_name(name);
  weights.set_data_type(onnx::TensorProto::FLOAT);
  weights.add_dims(rows);
  weights.add_dims(columns);
  for (std::int64_t i = 0; i < rows * columns; ++i) weights.add_float_data(static_cast<float>(random.unit() - 0.5));
}

std::vector<double> naive_layer(const std::vector<double>& inputs, const onnx::GraphProto& graph, int layer) {
  const auto& weights = graph.initializer(2 * layer).float_data();
  const auto& biases = graph.initializer(2 * layer + 1).float_data();
  std::vector<double> sums(biases.begin(), biases.end());
  for (int i = 0; i < weights.size(); ++i) sums[i % sums.size()] += inputs[i / sums.size()] * weights[i];
  return sums;
}

/// Numbers and one encoded column, through two layers of random sizes.
struct RandomPerceptron {
  explicit RandomPerceptron(Random& random, std::size_t rows) {
    const auto numbers = static_cast<int>(1 + random.below(random.chance(0.25) ? 300 : 9));
    const auto units = static_cast<int>(1 + random.below(19));
    const auto classes = static_cast<int>(2 + random.below(18));
    model = parsed_model("(float[N," + std::to_string(numbers) + R"(] x, int64[N,1] k) => (float[N,K] y) {
        h = OneHotEncoder<cats_int64s = [0, 1, 2]>(k)  f = Flatten(h)  all = Concat<axis = 1>(x, f)
        s = Gemm(all, w1, b1)  r = Relu(s)  y = Gemm(r, w2, b2) })");
    add_weights(model, "w1", numbers + 3, units, random);
    add_weights(model, "b1", 1, units, random);
    add_weights(model, "w2", units, classes, random);
    add_weights(model, "b2", 1, classes, random);
    table = {"random.csv", {}, rows};
    for (int i = 0; i <= numbers; ++i) {
      std::vector<double> cells(rows);
      for (double& cell : cells) cell = i < numbers ? 4 * random.unit() - 2 : static_cast<double>(random.below(4));
      table.columns.push_back(number_column("c" + std::to_string(i), cells));
    }
  }

  std::vector<double> naive_probabilities(std::size_t row) const {
    std::vector<double> values;
    for (std::size_t i = 0; i + 1 < table.columns.size(); ++i) values.push_back(table.columns[i].numbers[row]);
    for (const double category : {0, 1, 2}) values.push_back(table.columns.back().numbers[row] == category ? 1 : 0);
    values = naive_layer(values, model.graph(), 0);
    for (double& value : values) value = std::max(value, 0.0);
    values = naive_layer(values, model.graph(), 1);
    double total = 0;
    for (double& value : values) total += value = std::exp(value);
    for (double& value : values) value /= total;
    return values;
  }

  onnx::ModelProto model;
  Table table;
};

TEST_CASE("random perceptrons agree with a naive evaluation") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const RandomPerceptron sample(random, 1 + random.below(300));
    const std::vector<float> actual = network_of(sample.model).answer(sample.table).probabilities;
    double worst = 0;
    auto next = actual.begin();
    for (std::size_t row = 0; row < sample.table.rows; ++row) {
      for (const double share : sample.naive_probabilities(row)) worst = std::max(worst, std::abs(share - *next++));
    }
    CHECK(next == actual.end());
    CHECK(worst < 2e-5);
  }
}

TEST_CASE("an answer depends neither on the threads nor on the row's place") {
  Random random(2);
  const RandomPerceptron sample(random, 10'000);
  const Network network = network_of(sample.model);
  const int threads = thread_count();
  set_thread_count(1);
  const Answers alone = network.answer(sample.table);
  set_thread_count(3);
  const Answers together = network.answer(sample.table);
  set_thread_count(threads);
  CHECK((alone.probabilities == together.probabilities && alone.classes == together.classes));

  const std::size_t classes = network.classes().size();
  for (const RowIndex row : {7, 119, 5003, 9999}) {
    const auto first = alone.probabilities.begin() + static_cast<std::ptrdiff_t>(row * classes);
    CHECK(network.answer(sample.table.select({&row, 1})).probabilities == std::vector(first, first + classes));
  }
  CHECK(network.answer(sample.table.select({})).classes.empty());
}

}  // namespace
}  // namespace rulegen::test
