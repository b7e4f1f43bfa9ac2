#include "onnx_support.hpp"

namespace rulegen::test {
namespace {

/// The tensor `y` that `nodes` make from the row `x`. It is read off the probabilities, as logits beside a known one.
std::vector<double> y_of(const std::string& nodes, const std::vector<double>& x, const std::string& weights = "",
                         int opset = 18) {
  const Network network =
      network_of("(float[N," + std::to_string(x.size()) + "] x) => (float[N,K] logits) <" + weights +
                     (weights.empty() ? "" : ",") + "int64[2] row = {1, -1}, float[1,1] known = {2.0}> {" + nodes + R"(
      real = Cast<to = 1>(y)
      flat = Reshape(real, row)
      logits = Concat<axis = 1>(known, flat) })",
                 opset);
  const std::vector<float> shares = network.answer(one_row(x)).probabilities;
  std::vector<double> y;
  for (std::size_t i = 1; i < shares.size(); ++i) y.push_back(2 + std::log(shares[i] / double{shares[0]}));
  return y;
}

struct Worked {
  std::string nodes;
  std::vector<double> y;
  std::string weights{};
  int opset = 18;
};

void check_worked(const std::vector<double>& x, const std::vector<Worked>& cases) {
  for (const Worked& worked : cases) {
    INFO(worked.nodes);
    check_near(y_of(worked.nodes, x, worked.weights, worked.opset), worked.y);
  }
}

const std::vector<Worked> activation_cases{
    {"y = Relu(x)", {0, 0, 2}},
    {"y = LeakyRelu(x)", {-0.01, 0, 2}},
    {"y = LeakyRelu<alpha = 0.5>(x)", {-0.5, 0, 2}},
    {"y = PRelu(x, s)", {-3, 0, 2}, "float[1] s = {3.0}"},
    {"y = Elu<alpha = 2.0>(x)", {-1.26424, 0, 2}},
    {"y = Celu<alpha = 2.0>(x)", {-0.78694, 0, 2}},
    {"y = Selu(x)", {-1.11133, 0, 2.10140}},
    {"y = Sigmoid(x)", {0.26894, 0.5, 0.88080}},
    {"y = HardSigmoid(x)", {0.3, 0.5, 0.9}},
    {"y = HardSwish(x)", {-0.33333, 0, 1.66667}},
    {"y = Tanh(x)", {-0.76159, 0, 0.96403}},
    {"y = Softplus(x)", {0.31326, 0.69315, 2.12693}},
    {"y = Softsign(x)", {-0.5, 0, 0.66667}},
    {"y = Mish(x)", {-0.30340, 0, 1.94396}},
    {"y = Gelu(x)", {-0.15866, 0, 1.95450}},
    {"y = Gelu<approximate = \"tanh\">(x)", {-0.15881, 0, 1.95460}},
    {"y = Clip(x, a, b)", {-0.5, 0, 1}, "float[1] a = {-0.5}, float[1] b = {1.0}"},
    {"y = Clip<min = -0.5>(x)", {-0.5, 0, 2}, "", 9},
    {"y = Softmax(x)", {0.04201, 0.11420, 0.84379}},
    {"y = LogSoftmax(x)", {-3.16985, -2.16985, -0.16985}},
};

TEST_CASE("activations give their worked values") { check_worked({-1, 0, 2}, activation_cases); }

TEST_CASE("no activation turns a missing cell into a number") {
  for (const Worked& worked : activation_cases) {
    INFO(worked.nodes);
    CHECK_THROWS_WITH(y_of(worked.nodes, {1, gap, 2}, worked.weights, worked.opset), Says("'c1' has a missing cell"));
  }
  for (const std::string nodes : {"y = Binarizer(x)", "y = Max(w, x)", "y = Sign(x)", "s = MatMul(x, w) y = Relu(s)"}) {
    INFO(nodes);
    CHECK_THROWS_WITH(y_of(nodes, {1, gap}, "float[2,1] w = {1.0, 0.0}"), Says("'c1' has a missing cell"));
  }
}

TEST_CASE("arithmetic and logic give their worked values") {
  const std::string two = "float[1] two = {2.0}";
  check_worked({-1.5, 2, 2.5}, {{"y = Sub(two, x)", {3.5, 0, -0.5}, two},
                                {"y = Div(x, two)", {-0.75, 1, 1.25}, two},
                                {"y = Pow(two, x)", {0.35355, 4, 5.65685}, two},
                                {"y = Pow(x, two)", {2.25, 4, 6.25}, two},
                                {"y = Mod<fmod = 1>(x, two)", {-1.5, 0, 0.5}, two},
                                {"y = Sum(x, x, two)", {-1, 6, 7}, two},
                                {"y = Mean(x, two)", {0.25, 2, 2.25}, two},
                                {"y = Min(x, two)", {-1.5, 2, 2}, two},
                                {"y = Round(x)", {-2, 2, 2}},
                                {"y = Ceil(x)", {-1, 2, 3}},
                                {"y = Floor(x)", {-2, 2, 2}},
                                {"y = Sign(x)", {-1, 1, 1}},
                                {"y = Reciprocal(x)", {-0.66667, 0.5, 0.4}},
                                {"a = Abs(x) y = Log(a)", {0.40547, 0.69315, 0.91629}},
                                {"n = Neg(x) y = Exp(n)", {4.48169, 0.13534, 0.08208}},
                                {"y = Cast<to = 7>(x)", {-1, 2, 2}},
                                {"i = Cast<to = 7>(x) y = Div(i, k)", {0, 1, 1}, "int64[1] k = {2}"},
                                {"i = Cast<to = 7>(x) y = Mod(i, k)", {2, 2, 2}, "int64[1] k = {3}"},
                                {"y = Equal(x, two)", {0, 1, 0}, two},
                                {"y = Greater(x, two)", {0, 0, 1}, two},
                                {"y = LessOrEqual(x, two)", {1, 1, 0}, two},
                                {"a = Less(x, two) b = Not(a) y = Where(b, x, two)", {2, 2, 2.5}, two},
                                {"a = GreaterOrEqual(x, two) b = Greater(x, two) y = Xor(a, b)", {0, 1, 0}, two}});
  check_worked({gap, 3}, {{"y = IsNaN(x)", {1, 0}}, {"same = Equal(x, x) y = Where(same, x, two)", {2, 3}, two}});
}

TEST_CASE("integers stay whole, and a remainder is exact") {
  const std::string i = "i = Cast<to = 7>(x) ";
  check_worked({-1, -2, -2}, {{i + "y = ReduceMean(i)", {-1}}, {i + "y = Pow(i, k)", {-1, 0, 0}, "int64[1] k = {-1}"}});
  check_worked({2, 3}, {{i + "y = ReduceL2(i)", {3}}, {i + "y = Pow(i, h)", {1, 1}, "float[1] h = {0.5}"}});
  // As a float, 0.1 is a little more than a tenth, so it goes into 1 only nine times.
  check_worked({1, -1}, {{"y = Mod<fmod = 1>(x, tenth)", {0.1, -0.1}, "float[1] tenth = {0.1}"}});
}

TEST_CASE("a reduction along no axis still does its other work") {
  check_worked({-1, 2}, {{"y = ReduceSum<noop_with_empty_axes = 1>(x)", {-1, 2}},
                         {"y = ReduceL1<noop_with_empty_axes = 1>(x)", {1, 2}},
                         {"y = ReduceSumSquare<noop_with_empty_axes = 1>(x)", {1, 4}}});
}

TEST_CASE("shapes and indices move the right cells") {
  const std::string grid = "int64[3] s = {0, 2, -1}";
  const std::string g = "g = Reshape(x, s) ";
  check_worked({1, 2, 3, 4, 5, 6},
               {{g + "y = Transpose<perm = [0, 2, 1]>(g)", {1, 4, 2, 5, 3, 6}, grid},
                {g + "y = Gather<axis = 2>(g, i)", {3, 1, 6, 4}, grid + ", int64[2] i = {-1, 0}"},
                {g + "a, b = Split<axis = 2>(g, i) y = Concat<axis = -1>(b, a)",
                 {2, 3, 1, 5, 6, 4},
                 grid + ", int64[2] i = {1, 2}"},
                {"a, y = Split<axis = 1>(x)", {4, 5, 6}},
                {"y = Slice(x, a, b, c, d)",
                 {6, 4, 2},
                 "int64[1] a = {-1}, int64[1] b = {-99}, int64[1] c = {1}, int64[1] d = {-2}"},
                {"y = Slice(x, a, a, c, d)", {1}, "int64[1] a = {-99}, int64[1] c = {1}, int64[1] d = {-1}"},
                {"y = Slice<starts = [4], ends = [2000000000], axes = [1]>(x)", {5, 6}, "", 9},
                {"f = ArrayFeatureExtractor(x, i) u = Unsqueeze(f, a) y = Expand(u, s)",
                 {2, 2, 5, 5},
                 "int64[2] i = {1, 4}, int64[1] a = {-1}, int64[1] s = {2}"},
                {g + "y = ReduceSum(g, a)", {5, 7, 9}, grid + ", int64[1] a = {1}"},
                {g + "y = ReduceMean<axes = [-1]>(g)", {2, 5}, grid, 11},
                {"y = ReduceMax(x)", {6}},
                {g + "y = ArgMax<axis = 1>(g)", {1, 1, 1}, grid},
                {g + "y = Softmax<axis = 1>(g)", {0.04743, 0.04743, 0.04743, 0.95257, 0.95257, 0.95257}, grid},
                {g + "y = Softmax(g)", {0.00427, 0.01161, 0.03155, 0.08576, 0.23312, 0.63369}, grid, 11},
                {"s = Shape(x) k = ConstantOfShape(s) d = Dropout(x) y = Add(d, k)", {1, 2, 3, 4, 5, 6}}});
  check_worked({3, 1, 3}, {{"y = ArgMax<axis = 1>(x)", {0}}, {"y = ArgMax<axis = 1, select_last_index = 1>(x)", {2}}});
}

TEST_CASE("layers give their worked values") {
  const std::string w = "float[2,2] w = {1.0, 2.0, 3.0, 4.0}, float[2] b = {1.0, -1.0}";
  check_worked({1, -2},
               {{"y = MatMul(x, w)", {-5, -6}, w},
                {"y = MatMul(x, b)", {3}, w},
                {"t = Transpose(x) y = MatMul(w, t)", {-3, -5}, w},
                {"t = Transpose(x) y = MatMul(t, x)", {1, -2, -2, 4}},
                {"y = Gemm<transB = 1, alpha = 2.0, beta = 3.0>(x, w, b)", {-3, -13}, w},
                {"s = Gemm(x, w, b) r = Relu(s) y = Add(r, b)", {1, -1}, w},
                {"s = Gemm(x, w, b) r = Relu(s) y = Add(r, s)", {-4, -7}, w},
                {"y = BatchNormalization(x, b, b, b, v)", {1, -0.5}, w + ", float[2] v = {1.0, 4.0}"},
                {"y = LayerNormalization(x, b, b)", {2, 0}, w},
                {"l, y = LinearClassifier<coefficients = [2.0, 3.0], intercepts = [1.0], classlabels_ints = [0, 1]>(x)",
                 {3, -3}}});
}

TEST_CASE("preprocessing gives its worked values") {
  check_worked({0, -3, 4},
               {{"y = Scaler<offset = [1.0, 2.0, 3.0], scale = [2.0]>(x)", {-2, -10, 2}},
                {"y = Imputer<imputed_value_floats = [7.0]>(x)", {7, -3, 4}},
                {"y = Binarizer(x)", {0, 0, 1}},
                {"y = Normalizer<norm = \"L2\">(x)", {0, -0.6, 0.8}},
                {"y = Normalizer<norm = \"L1\">(x)", {0, -0.42857, 0.57143}},
                {"y = OneHotEncoder<cats_int64s = [4, 0]>(x)", {0, 1, 0, 0, 1, 0}},
                {"y = LabelEncoder<keys_floats = [4.0, 0.0], values_int64s = [5, 6]>(x)", {6, -1, 5}},
                {"y = OneHot(x, d, v)", {5, 2, 2, 5, 2, 2, 2, 2, 2}, "int64[1] d = {3}, float[2] v = {2.0, 5.0}"}});
  check_worked({1, 0}, {{"i = Cast<to = 7>(x) y = Gather(e, i)", {3, 4, 1, 2}, "float[2,2] e = {1.0, 2.0, 3.0, 4.0}"},
                        {"h = OneHotEncoder<cats_int64s = [0, 1]>(x) s = Scaler<offset = [0.5], scale = [2.0]>(h) "
                         "y = MatMul(s, w)",
                         {2, -2},
                         "float[2,1] w = {1.0, 3.0}"}});
}

}  // namespace
}  // namespace rulegen::test
