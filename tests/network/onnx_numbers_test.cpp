#include "onnx_support.hpp"

namespace rulegen::test {
namespace {

Network read_as(const std::string& graph, NetworkOutput output = NetworkOutput::automatic,
                const std::string& pick = "") {
  return Network::from_bytes(parsed_model(graph).SerializeAsString(), "m.onnx", output, pick);
}

double number_for(const Network& network, const std::vector<double>& x) {
  return network.answer(one_row(x)).numbers.at(0);
}

Network saved(const Network& network) { return Network::from_bytes(network.bytes(), "saved.onnx"); }

TEST_CASE("a regressor gives its number") {
  const Network linear = read_as("(float[N,1] x) => (float[N] y) { y = LinearRegressor<coefficients = [2.0]>(x) }");
  CHECK((linear.predicts_number() && linear.classes().empty() && !linear.has_scores()));
  CHECK(number_for(linear, {3}) == 6);
  CHECK(linear.answer(one_row({3})).classes.empty());
  CHECK_THROWS_WITH(number_for(linear, {3e38}), Says("infinity"));
  CHECK_THROWS_WITH(number_for(linear, {gap}), Says("missing cell"));
  CHECK_THROWS_WITH(Network(linear).name_classes(std::vector<std::string>{"a", "b"}), Says("network.classes"));
  CHECK(number_for(read_as("(float[N,1] x) => (int64[N] y) { r = Round(x) y = Cast<to = 7>(r) }"), {6.8}) == 7);
  CHECK(number_for(read_as("(double[N,1] x) => (double[N] y) { y = Neg(x) }", NetworkOutput::number), {0.1}) == -0.1);
}

TEST_CASE("a lone score is a number once the setting or the labels say so, and stays one when saved") {
  const std::string sigmoid = "(float[N,1] x) => (float[N] y) { y = Sigmoid(x) }";
  CHECK(number_for(saved(read_as(sigmoid, NetworkOutput::number)), {0}) == 0.5);
  Network open = read_as("(float[N,1] x) => (float[N] y) { y = Neg(x) }");
  CHECK((!open.predicts_number() && !open.predicts_classes()));
  open.settle_number("price");
  CHECK(number_for(saved(open), {2}) == -2);
  CHECK(saved(Network::from_bytes(open.bytes(), "m.onnx", NetworkOutput::classes)).predicts_classes());
  CHECK_THROWS_WITH(read_as(sigmoid).settle_number("price"), Says("'price'") && Says("network.output"));
}

TEST_CASE("a classifier stays one when a number is asked of it") {
  CHECK(read_as("(float[N,2] x) => (float[N,2] y) { y = Softmax(x) }", NetworkOutput::number).predicts_classes());
  Network bare = read_as("(float[N,2] x) => (float[N,2] y) { y = Neg(x) }", NetworkOutput::number);
  const std::vector<ClassId> answers{0, 1};
  CHECK_THROWS_WITH(bare.settle_classes({}, answers), Says("network.pick"));
  bare.settle_classes({}, answers, answers, std::vector<std::string>{"no", "yes"});
  CHECK(bare.predicts_classes());
}

TEST_CASE("network.pick chooses among several numbers") {
  const std::string wide = "(float[N,1] x) => (float[N,2] y) { y = LinearRegressor<coefficients = [2.0, 5.0]>(x) }";
  CHECK_THROWS_WITH(read_as(wide), Says("2 numbers") && Says("network.pick"));
  CHECK(number_for(saved(read_as(wide, NetworkOutput::automatic, "2")), {3}) == 15);
  CHECK_THROWS_WITH(read_as(wide, NetworkOutput::automatic, "3"), Says("from 1 to 2"));
  const std::string heads = "(float[N,1] x) => (float[N] cost, float[N] delay) { cost = Neg(x) delay = Abs(x) }";
  CHECK_THROWS_WITH(read_as(heads), Says("network.pick: cost, delay"));
  CHECK(number_for(read_as(heads, NetworkOutput::number, "cost"), {3}) == -3);
}

TEST_CASE("a saved network says which columns had no blanks in training") {
  Network network = read_as("(float[N,2] x) => (float[N,2] y) { y = Softmax(x) }");
  CHECK(saved(network).columns()[0].blanks);
  network.keep_blanks(table_with({number_column("a", {1, 2}), number_column("b", {1, gap})}));
  CHECK(!saved(network).columns()[0].blanks);
  CHECK(saved(network).columns()[1].blanks);
}

}  // namespace
}  // namespace rulegen::test
