#include "onnx_support.hpp"

namespace rulegen::test {
namespace {

std::string graph_of(std::size_t width, const std::string& outputs, const std::string& nodes) {
  return "(float[N," + std::to_string(width) + "] x) => (" + outputs + R"() <float[1] one = {1.0},
      float[1] half = {0.5}, int64[1] first = {0}, int64[1] second = {1}, int64[3] codes = {7, 5, 9},
      int64[3] merged = {1, 1, 4}> { yes = Constant<value_string = "yes">() no = Constant<value_string = "no">() )" +
         nodes + "}";
}

/// The label of the row `x`, and that label's probability.
std::pair<std::string, double> decision(const std::string& outputs, const std::string& nodes,
                                        const std::vector<double>& x) {
  const Network network = network_of(graph_of(x.size(), outputs, nodes));
  const Answers answers = network.answer(one_row(x));
  return {network.classes()[answers.classes[0]], std::round(100 * answers.probabilities[answers.classes[0]])};
}

std::pair<std::string, double> said(const char* label, double percent) { return {label, percent}; }

TEST_CASE("a label is followed through whatever spells it") {
  const std::string outputs = "int64[N] class, float[N,3] p";
  const std::string ranked = "p = Softmax(x) top = ArgMax<axis = 1>(x) ";
  CHECK(decision(outputs, ranked + "class = Add(top, second)", {0, 0, 1}) == said("3", 58));
  const std::string recast = "code = Gather(codes, top) real = Cast<to = 1>(code) ";
  CHECK(decision(outputs, ranked + recast + "class = Cast<to = 7>(real)", {0, 1, 0}) == said("5", 58));
  CHECK(decision("float[N] real, float[N,3] p", ranked + recast, {1, 0, 0}) == said("7", 58));
  CHECK(decision(outputs, "p = Softmax(x) class = ArgMax<axis = 1, select_last_index = 1>(x)", {1, 1, 0}) ==
        said("1", 42));
  CHECK(decision("int64[N] class, float[N,3] x", "class = ArgMin<axis = 1>(x)", {0, -1, 0}) == said("1", 58));
}

TEST_CASE("a label that a comparison chooses keeps its own probability") {
  const std::string outputs = "string[N] class, float[N] p";
  for (const std::string choice :
       {"high = Greater(x, one) class = Where(high, yes, no)", "low = Less(x, one) class = Where(low, no, yes)"}) {
    CHECK(decision(outputs, "p = Sigmoid(x) " + choice, {2}) == said("yes", 88));
    CHECK(decision(outputs, "p = Sigmoid(x) " + choice, {0.5}) == said("no", 38));
  }
  CHECK(decision("float[N] class, float[N] p", "p = Sigmoid(x) class = Round(p)", {-2}) == said("0", 88));
  const std::string compared = "a = Gather<axis = 1>(x, first) b = Gather<axis = 1>(x, second) won = Greater(a, b) ";
  CHECK(decision("string[N] class, float[N,2] x", compared + "class = Where(won, yes, no)", {2, 0}) == said("yes", 88));
}

TEST_CASE("scores that do not rank the classes give way to those that the label was chosen from") {
  const std::string label = "label = ArgMax<axis = 1>(x) ";
  CHECK(decision("int64[N] label, float[N,3] p", label + "sum = ReduceSum(x) p = Div(x, sum)", {-2, -1, -2}) ==
        said("1", 58));
  CHECK(decision("int64[N] label, float[N] top", label + "p = Softmax(x) top = ReduceMax(p)", {2, 0}) == said("0", 88));
}

TEST_CASE("a graph may give only labels") {
  const std::string merging = "top = ArgMax<axis = 1>(x) label = Gather(merged, top)";
  CHECK(decision("int64[N] label, float[N,3] x", merging, {0, 1, 0}) == said("1", 100));
  const Network network = network_of(graph_of(1, "string[N] y", "high = Greater(x, one) y = Where(high, yes, no)"));
  CHECK(!network.has_scores());
  CHECK(network.classes()[network.answer(one_row({2})).classes[0]] == "yes");
  CHECK(network_of(graph_of(2, "int64[N] y", "y = ArgMax<axis = 1>(x)")).has_scores());
}

TEST_CASE("a label that cannot be followed is refused, and never replaced by the likeliest class") {
  const std::string flagged = "top = ReduceMax(x) sure = Greater(top, one) ";
  CHECK_THROWS_WITH(network_of(graph_of(3, "bool[N] sure, float[N,3] x", flagged)), Says("'sure'") && Says("follow"));
  CHECK(decision("bool[N] sure, int64[N] label, float[N,2] x", flagged + "label = ArgMax<axis = 1>(x)", {2, 0}) ==
        said("0", 88));
  CHECK_THROWS_WITH(
      network_of(graph_of(3, "int64[N] label, float[N,3] x", "top = ReduceMax(x) label = Cast<to = 7>(top)")),
      Says("'label'") && Says("follow"));
}

TEST_CASE("multi-label networks are refused by cause") {
  CHECK_THROWS_WITH(network_of(graph_of(3, "bool[N,3] tags, float[N,3] p", "p = Sigmoid(x) tags = Greater(p, half)")),
                    Says("multi-label") && Says("3 labels"));
  onnx::ModelProto listed = parsed_model(graph_of(3, "int64[N,2] label", "label = SequenceConstruct(x)"));
  listed.set_producer_name("skl2onnx");
  CHECK_THROWS_WITH(network_of(listed), Says("multi-label") && Says("2 labels"));
  const std::string sigmoids = parsed_model(graph_of(3, "float[N,3] p", "p = Sigmoid(x)")).SerializeAsString();
  CHECK_THROWS_WITH(Network::from_bytes(sigmoids, "m.onnx").settle_classes({}, std::vector<ClassId>{0, 1}),
                    Says("multi-label") && Says("network.output"));
  CHECK(Network::from_bytes(sigmoids, "m.onnx", NetworkOutput::classes).predicts_classes());
}

TEST_CASE("a regressor never becomes a classifier unless network.output says so") {
  const auto bytes = [](const std::string& output, const std::string& node) {
    return parsed_model(graph_of(1, "float[N] " + output, output + " = " + node + "(x)")).SerializeAsString();
  };
  const std::string linear = bytes("y", "LinearRegressor<coefficients = [2.0]>");
  CHECK(Network::from_bytes(linear, "m.onnx").predicts_number());
  CHECK(Network::from_bytes(linear, "m.onnx", NetworkOutput::classes).predicts_classes());
  CHECK(Network::from_bytes(bytes("logit", "Neg"), "m.onnx").predicts_classes());

  const Network open = Network::from_bytes(bytes("y", "Neg"), "m.onnx");
  const Column x = number_column("x", {-4, -3, 2, 5});
  CHECK_THROWS_WITH(open.confirm_classes(table_with({x})), Says("network.output"));
  CHECK_THROWS_WITH(open.confirm_classes(table_with({x, number_column("price", {4, 3, -2, -5})})),
                    Says("network.output"));
  CHECK_NOTHROW(open.confirm_classes(table_with({x, number_column("ill", {1, 1, 0, 0})})));
  CHECK_NOTHROW(open.confirm_classes(table_with({number_column("ill", {1, 1, 0, gap}), x}), "ill"));
}

}  // namespace
}  // namespace rulegen::test
