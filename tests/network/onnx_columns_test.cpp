#include "onnx_support.hpp"

namespace rulegen::test {
namespace {

/// Class 1 when the income is above the age. It takes `dropped` and never reads it.
Network named_network() {
  return network_of(R"((float[N,1] age, float[N,1] monthly_income, float[N,1] dropped) => (float[N,2] y) {
      y = Concat<axis = 1>(age, monthly_income) })");
}

Network unnamed_network() { return network_of("(float[N,2] x) => (float[N,2] y) { y = Identity(x) }"); }

/// The class is the position of the text among `categories`.
Network encoder_of(const std::string& categories, const std::string& options = "") {
  return network_of("(string[N,1] home) => (float[N,K] y) { y = OneHotEncoder<cats_strings = [" + categories + "]" +
                    options + ">(home) }");
}

Column identifiers(std::size_t rows) {
  Column column = number_column("id", std::vector<double>(rows, 99));
  column.left_out = "an identifier";
  return column;
}

TEST_CASE("inputs find their columns by name, in any order and spelling") {
  Network network = named_network();
  const Table table =
      table_with({number_column("Monthly Income", {9, 1}), identifiers(2), number_column("AGE", {5, 5})});
  CHECK(network.answer(table).classes == std::vector<ClassId>{1, 0});
  CHECK_THAT(network.bind(table), Says("by name") && Says("does not take id"));
  CHECK(network.columns()[1].name == "Monthly Income");
  CHECK((network.columns()[1].read && !network.columns()[2].read));
}

TEST_CASE("a table with only some of the names is refused, not taken by order") {
  const Table table =
      table_with({number_column("salary", {1}), number_column("age", {1}), number_column("dropped", {1})});
  CHECK_THROWS_WITH(named_network().answer(table), Says("test.csv") && Says("'monthly_income'") && Says("salary"));
}

TEST_CASE("inputs without names take all columns by order, or else those that are kept") {
  CHECK(!unnamed_network().has_column_names());
  CHECK(unnamed_network().answer(table_with({identifiers(1), number_column("a", {1})})).classes[0] == 0);
  Network network = unnamed_network();
  CHECK_THAT(network.bind(table_with({identifiers(1), number_column("a", {1}), number_column("b", {2})})),
             Says("by order") && Says("without id"));
  CHECK_THROWS_WITH(unnamed_network().answer(one_row({1, 2, 3})), Says("takes 2 columns") && Says("has 3"));
  CHECK_THAT(named_network().bind(one_row({1, 2, 3})), Says("by order"));

  const Network saved = Network::from_bytes(network.bytes(), "saved.onnx");
  CHECK(saved.answer(table_with({number_column("b", {2}), number_column("a", {1})})).classes[0] == 1);
}

TEST_CASE("inputs without names may include a constant column and not an identifier") {
  Column corner = number_column("corner", {0, 0, 0});
  corner.left_out = "constant";
  const Column a = number_column("a", {1, 2, 3});
  CHECK_THAT(unnamed_network().bind(table_with({identifiers(3), corner, a})), Says("from corner to a, without id"));
  CHECK(unnamed_network().ends_with_label(table_with({identifiers(3), corner, a, number_column("y", {0, 1, 0})})));
  CHECK(!unnamed_network().ends_with_label(table_with({identifiers(3), corner, a})));
}

TEST_CASE("the last column is a label when the network has no use for it") {
  const Column a = number_column("age", {1, 2, 3});
  const Column b = number_column("monthly income", {4, 5, 6});
  const Column label = number_column("class", {0, 1, 0});
  CHECK(named_network().ends_with_label(table_with({a, b, label})));
  CHECK(!named_network().ends_with_label(table_with({a, b})));
  CHECK(unnamed_network().ends_with_label(table_with({a, b, label})));
  CHECK(unnamed_network().ends_with_label(table_with({identifiers(3), a, b, label})));
  CHECK(unnamed_network().ends_with_label(table_with({identifiers(3), a, label})));
  CHECK(!unnamed_network().ends_with_label(table_with({identifiers(3), a, b})));
  CHECK(!unnamed_network().ends_with_label(table_with({a, number_column("smoker", {0, 1, 0})})));
  CHECK(unnamed_network().ends_with_label(table_with({a, label})));
}

TEST_CASE("cells reach an encoder as its training spelled them") {
  const auto classes = [](const Network& network, const Column& home) {
    return network.answer(table_with({home})).classes;
  };
  const std::vector<ClassId> in_order{1, 2};
  CHECK(classes(encoder_of(R"("x", " own", " ?")"), text_column("home", {"own", ""})) == in_order);
  CHECK(classes(encoder_of(R"("x", "01", "nan")"), number_column("home", {1, gap})) == in_order);
  CHECK(classes(encoder_of(R"("nan", "2.0", "")"), text_column("home", {"2.0", ""})) == in_order);
  CHECK(encoder_of(R"("rent", " own", "nan")").columns()[0].categories == std::vector<std::string>{"own", "rent"});
}

TEST_CASE("a category that the encoder does not know is refused only if the encoder refuses it") {
  const Table table = table_with({text_column("home", {"own", "boat"})});
  CHECK(encoder_of(R"("rent", "own")").answer(table).classes == std::vector<ClassId>{1, 0});
  CHECK_THROWS_WITH(encoder_of(R"("rent", "own")", ", zeros = 0").answer(table), Says("'home' has 'boat'"));
}

TEST_CASE("text feeds a numeric input only when it spells numbers") {
  const Column b = number_column("b", {0.5, 0.5});
  CHECK(unnamed_network().answer(table_with({text_column("a", {"0.25", "True"}), b})).classes ==
        std::vector<ClassId>{1, 0});
  CHECK_THROWS_WITH(unnamed_network().answer(table_with({text_column("a", {"1", "many"}), b})), Says("'a' has 'many'"));
  const Network whole = network_of("(int64[N,2] x) => (float[N,2] y) { y = Cast<to = 1>(x) }");
  CHECK_THROWS_WITH(whole.answer(one_row({1, 2.5})), Says("'c1' has '2.5'") && Says("whole number"));
  CHECK_THROWS_WITH(whole.answer(one_row({gap, 2})), Says("'c0' has a missing cell"));
}

std::vector<std::string> codes_of(const std::string& nodes) {
  const NetworkColumn column = network_of(R"((float[N,1] x) => (float[N,K] logits) <float[1] one = {1.0},
      float[1] ten = {10.0}, float[2] pair = {20.0, 45.0}, float[3,2] table = {1.0, 2.0, 3.0, 4.0, 6.0, 5.0}> {)" +
                                          nodes + " logits = Flatten(y) }")
                                   .columns()[0];
  CHECK((column.kind == ColumnKind::categorical) == !column.categories.empty());
  return column.categories;
}

TEST_CASE("a number that the graph only matches against a list is a category") {
  using Texts = std::vector<std::string>;
  const std::string hot = "OneHotEncoder<cats_int64s = [10, 5]>";
  const std::string embedded = " i = Cast<to = 7>(u) y = Gather(table, i)";
  CHECK(codes_of("y = " + hot + "(x)") == Texts{"5", "10"});
  CHECK(codes_of("absent = IsNaN(x) u = Where(absent, ten, x) y = " + hot + "(u)") == Texts{"5", "10"});
  CHECK(codes_of("y = LabelEncoder<keys_floats = [0.1, 2.0], values_floats = [3.0, 4.0]>(x)") == Texts{"0.1", "2"});
  CHECK(codes_of("same = Equal(x, pair) y = Cast<to = 1>(same)") == Texts{"20", "45"});
  CHECK(codes_of("u = Identity(x)" + embedded) == Texts{"0", "1", "2"});
  CHECK(codes_of("u = Sub(x, one)" + embedded) == Texts{"1", "2", "3"});

  CHECK(codes_of("u = Div(x, ten)" + embedded).empty());
  CHECK(codes_of("absent = Equal(x, ten) y = Where(absent, one, x)").empty());
  CHECK(codes_of("h = " + hot + "(x) y = Mul(h, x)").empty());
  CHECK(codes_of("y = OneHotEncoder<cats_int64s = [0, 1]>(x)").empty());
}

TEST_CASE("of several missing cells, the one without an imputer is named") {
  const Network network = network_of(R"((float[N,1] a, float[N,1] b) => (float[N,2] y) <float[1] fill = {3.0}> {
      absent = IsNaN(a)  filled = Where(absent, fill, a)  y = Concat<axis = 1>(filled, b) })");
  CHECK(network.answer(one_row({gap, 2})).classes[0] == 0);
  CHECK_THROWS_WITH(network.answer(one_row({gap, gap})), Says("'c1' has a missing cell"));
  CHECK_THROWS_WITH(network.answer(one_row({1, 1e300})), Says("NaN") && Says("c1 = 1e+300"));
}

}  // namespace
}  // namespace rulegen::test
