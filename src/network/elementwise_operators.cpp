#include <numbers>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

using CellFunction = std::function<Cell(const Call&, Builder&, Cell)>;
using PairFunction = std::function<Cell(const Call&, Builder&, Cell, Cell)>;

Operator unary(const CellFunction& function, std::optional<Type> type = {}) {
  return [=](const Call& call) -> Results {
    const Tensor& source = call.numeric_input();
    return {mapped(call.build, source, type.value_or(source.type()),
                   [&](Cell x, std::size_t) { return function(call, call.build, x); })};
  };
}

Operator unary(Op op) {
  return unary([op](const Call&, Builder& build, Cell x) { return build(op, x); });
}

template <class Function>
Tensor paired(Builder& build, const Tensor& left, const Tensor& right, Type type, Function function) {
  const Shape shape = common_shape(left.shape(), right.shape());
  const Tensor others = broadcast(build, right, shape);
  return mapped(build, broadcast(build, left, shape), type,
                [&](Cell x, std::size_t index) { return function(x, others[index]); });
}

Operator binary(const PairFunction& function, std::optional<Type> type = {}) {
  return [=](const Call& call) -> Results {
    const Tensor& left = call.numeric_input(0);
    return {paired(call.build, left, call.numeric_input(1), type.value_or(left.type()),
                   [&](Cell a, Cell b) { return function(call, call.build, a, b); })};
  };
}

Operator binary(Op op, std::optional<Type> type = {}) {
  return binary([op](const Call&, Builder& build, Cell a, Cell b) { return build(op, a, b); }, type);
}

Operator mirrored(Op op) {
  return binary([op](const Call&, Builder& build, Cell a, Cell b) { return build(op, b, a); }, Type::boolean);
}

Tensor over_inputs(const Call& call, Op op) {
  Tensor result = call.numeric_input();
  for (std::size_t i = 1; i < call.inputs.size(); ++i) result = combined(call.build, op, result, call.numeric_input(i));
  return result;
}

Operator variadic(Op op) {
  return [op](const Call& call) -> Results { return {over_inputs(call, op)}; };
}

Results mean_of_inputs(const Call& call) {
  const Tensor count(Type::float64, {}, {static_cast<double>(call.inputs.size())});
  return {combined(call.build, Op::divide, over_inputs(call, Op::add), count)};
}

Cell negated(Builder& build, Cell x) { return build(Op::multiply, x, -1); }
Cell logical_not(Builder& build, Cell x) { return build(Op::equal, x, 0); }

Cell divide(const Call& call, Builder& build, Cell a, Cell b) { return call.as_result(build(Op::divide, a, b)); }

Cell modulo(const Call& call, Builder& build, Cell a, Cell b) {
  if (call.integer("fmod", 0) != 0) return build(Op::remainder, a, b);
  return build(Op::subtract, a, build(Op::multiply, build(Op::floor, build(Op::divide, a, b)), b));
}

Cell power(const Call& call, Builder& build, Cell base, Cell exponent) {
  if (exponent == Cell(2)) return build(Op::multiply, base, base);
  if (exponent == Cell(3)) return build(Op::multiply, build(Op::multiply, base, base), base);
  return call.as_result(exponent == Cell(0.5) ? build(Op::sqrt, base) : build(Op::power, base, exponent));
}

Results equal(const Call& call) {
  const bool texts = call.input(0).type() == Type::text;
  return {paired(call.build, call.input(0), call.input(1), Type::boolean, [&](Cell a, Cell b) {
    if (a.constant()) std::swap(a, b);
    if (texts && !b.constant()) throw InputError("comparing two columns of text is not supported");
    if (texts) call.context.compares_with(a, std::array{b.number()});
    call.context.singles_out_values(a);
    return a == b ? logical_not(call.build, call.context.is_missing(a)) : call.build(Op::equal, a, b);
  })};
}

Results where(const Call& call) {
  Builder& build = call.build;
  const Shape shape = common_shape(call.input(0).shape(), common_shape(call.input(1).shape(), call.input(2).shape()));
  const Tensor yes = broadcast(build, call.input(1), shape);
  const Tensor no = broadcast(build, call.input(2), shape);
  return {mapped(build, broadcast(build, call.input(0), shape), yes.type(), [&](Cell test, std::size_t index) {
    return build(Op::select, build.convert(test, precision_of(yes.type())), yes[index], no[index]);
  })};
}

Cell clip(const Call& call, Builder& build, Cell x) {
  if (const Tensor* low = call.parameter("min", 1)) x = build(Op::maximum, x, scalar(*low));
  if (const Tensor* high = call.parameter("max", 2)) x = build(Op::minimum, x, scalar(*high));
  return x;
}

Cell is_infinite(const Call& call, Builder& build, Cell x) {
  const Cell above = call.integer("detect_positive", 1) != 0 ? build(Op::equal, x, infinity) : 0;
  const Cell below = call.integer("detect_negative", 1) != 0 ? build(Op::equal, x, -infinity) : 0;
  return build(Op::add, above, below);
}

Cell sign(const Call& /*call*/, Builder& build, Cell x) {
  return build(Op::select, build(Op::greater, x, 0), 1, build(Op::select, build(Op::greater, 0, x), -1, x));
}

Cell leaky(Builder& build, Cell x, Cell slope) {
  return build(Op::select, build(Op::greater, x, 0), x, build(Op::multiply, x, slope));
}

/// x above 0, and alpha (exp(x / stretch) - 1) below.
Cell elu(Builder& build, Cell x, double alpha, double stretch = 1) {
  const Cell below = build(Op::subtract, build(Op::exp, build(Op::divide, x, stretch)), 1);
  return build(Op::select, build(Op::greater, x, 0), x, build(Op::multiply, below, alpha));
}

Cell selu(const Call& call, Builder& build, Cell x) {
  return build(Op::multiply, elu(build, x, call.number("alpha", 1.67326319217681884765625)),
               call.number("gamma", 1.05070102214813232421875));
}

Cell hard_sigmoid(Builder& build, Cell x, double slope, double offset) {
  return build(Op::minimum, build(Op::maximum, build(Op::add, build(Op::multiply, x, slope), offset), 0), 1);
}

/// In the form that cannot overflow.
Cell softplus(const Call& /*call*/, Builder& build, Cell x) {
  const Cell small = build(Op::exp, negated(build, build(Op::absolute, x)));
  return build(Op::add, build(Op::maximum, x, 0), build(Op::log, build(Op::add, small, 1)));
}

Cell gelu(const Call& call, Builder& build, Cell x) {
  Cell step;
  if (call.text("approximate", "none") == "tanh") {
    const Cell inner = build(Op::add, x, build(Op::multiply, power(call, build, x, 3), 0.044715));
    step = build(Op::tanh, build(Op::multiply, inner, std::sqrt(2 / std::numbers::pi)));
  } else {
    step = build(Op::erf, build(Op::multiply, x, 1 / std::numbers::sqrt2));
  }
  return build(Op::multiply, build(Op::multiply, x, 0.5), build(Op::add, step, 1));
}

void add_activations(OperatorTable& table) {
  table["Celu"] = unary(
      [](auto& call, auto& build, Cell x) { return elu(build, x, call.number("alpha", 1), call.number("alpha", 1)); });
  table["Clip"] = unary(clip);
  table["Elu"] = unary([](auto& call, auto& build, Cell x) { return elu(build, x, call.number("alpha", 1)); });
  table["Gelu"] = unary(gelu);
  table["HardSigmoid"] = unary([](auto& call, auto& build, Cell x) {
    return hard_sigmoid(build, x, call.number("alpha", 0.2), call.number("beta", 0.5));
  });
  table["HardSwish"] =
      unary([](auto&, auto& build, Cell x) { return build(Op::multiply, x, hard_sigmoid(build, x, 1.0 / 6, 0.5)); });
  table["LeakyRelu"] =
      unary([](auto& call, auto& build, Cell x) { return leaky(build, x, call.number("alpha", 0.01)); });
  table["Mish"] = unary([](auto& call, auto& build, Cell x) {
    return build(Op::multiply, x, build(Op::tanh, softplus(call, build, x)));
  });
  table["PRelu"] = binary([](auto&, auto& build, Cell x, Cell slope) { return leaky(build, x, slope); });
  table["Relu"] = unary([](auto&, auto& build, Cell x) { return build(Op::maximum, x, 0); });
  table["Selu"] = unary(selu);
  table["Sigmoid"] = unary(Op::sigmoid);
  table["Softplus"] = unary(softplus);
  table["Softsign"] =
      unary([](auto&, auto& build, Cell x) { return build(Op::divide, x, build(Op::add, build(Op::absolute, x), 1)); });
  table["Tanh"] = unary(Op::tanh);
}

void add_arithmetic(OperatorTable& table) {
  table["Abs"] = unary(Op::absolute);
  table["Add"] = binary(Op::add);
  table["Ceil"] = unary([](auto&, auto& build, Cell x) { return negated(build, build(Op::floor, negated(build, x))); });
  table["Cos"] = unary(Op::cos);
  table["Div"] = binary(divide);
  table["Erf"] = unary(Op::erf);
  table["Exp"] = unary(Op::exp);
  table["Floor"] = unary(Op::floor);
  table["Log"] = unary(Op::log);
  table["Max"] = variadic(Op::maximum);
  table["Mean"] = mean_of_inputs;
  table["Min"] = variadic(Op::minimum);
  table["Mod"] = binary(modulo);
  table["Mul"] = binary(Op::multiply);
  table["Neg"] = unary([](auto&, auto& build, Cell x) { return negated(build, x); });
  table["Pow"] = binary(power);
  table["Reciprocal"] = unary([](auto&, auto& build, Cell x) { return build(Op::divide, 1, x); });
  table["Round"] = unary(Op::round);
  table["Sign"] = unary(sign);
  table["Sin"] = unary(Op::sin);
  table["Sqrt"] = unary(Op::sqrt);
  table["Sub"] = binary(Op::subtract);
  table["Sum"] = variadic(Op::add);
}

void add_logic(OperatorTable& table) {
  table["And"] = binary(Op::minimum);
  table["Equal"] = equal;
  table["Greater"] = binary(Op::greater, Type::boolean);
  table["GreaterOrEqual"] = binary(Op::greater_equal, Type::boolean);
  table["IsInf"] = unary(is_infinite, Type::boolean);
  table["IsNaN"] = unary([](auto& call, auto&, Cell x) { return call.context.is_missing(x); }, Type::boolean);
  table["Less"] = mirrored(Op::greater);
  table["LessOrEqual"] = mirrored(Op::greater_equal);
  table["Not"] = unary([](auto&, auto& build, Cell x) { return logical_not(build, x); });
  table["Or"] = binary(Op::maximum);
  table["Where"] = where;
  table["Xor"] = binary([](auto&, auto& build, Cell a, Cell b) { return logical_not(build, build(Op::equal, a, b)); });
}

}  // namespace

Tensor combined(Builder& build, Op op, const Tensor& left, const Tensor& right) {
  return paired(build, left, right, left.type(), [&](Cell a, Cell b) { return build(op, a, b); });
}

Tensor cast(Builder& build, const Tensor& source, Type type) {
  if (source.type() == type) return source;
  if (source.type() == Type::text || type == Type::text) {
    throw InputError("a cast between text and numbers is not supported");
  }
  return mapped(build, source, type, [&](Cell x, std::size_t) {
    if (type == Type::boolean) return logical_not(build, logical_not(build, x));
    if (type == Type::integer && is_real(source.type())) x = build(Op::truncate, x);
    return build.convert(x, precision_of(type));
  });
}

void add_elementwise_operators(OperatorTable& table) {
  add_activations(table);
  add_arithmetic(table);
  add_logic(table);
  table["Cast"] = [](const Call& call) -> Results {
    return {cast(call.build, call.input(), type_of_code(call.integer("to", 0)))};
  };
  table["CastLike"] = [](const Call& call) -> Results {
    return {cast(call.build, call.input(), call.input(1).type())};
  };
}

}  // namespace rulegen::importer
