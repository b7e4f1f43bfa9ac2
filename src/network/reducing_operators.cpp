#include <algorithm>
#include <numeric>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

using Reduction = std::function<Cell(Builder&, Line)>;
using LineFunction = std::function<std::vector<Cell>(Line)>;

/// `op` over all of a line, which is not empty.
Cell reduced(Builder& build, Op op, Line line) {
  Cell result = line.front();
  for (const Cell cell : line.subspan(1)) result = build(op, result, cell);
  return result;
}

std::vector<Cell> each_with(Builder& build, Op op, Line line, Cell other = {}) {
  std::vector<Cell> results(line.size());
  std::ranges::transform(line, results.begin(), [&](Cell cell) { return build(op, cell, other); });
  return results;
}

std::vector<Cell> log_softmax(Builder& build, Line line) {
  const std::vector<Cell> shifted = each_with(build, Op::subtract, line, reduced(build, Op::maximum, line));
  const Cell total = reduced(build, Op::add, each_with(build, Op::exp, shifted));
  // The bound changes no value, but shows that the exponential of a result is a probability.
  return each_with(build, Op::minimum, each_with(build, Op::subtract, shifted, build(Op::log, total)), 0);
}

Cell log_sum_exp(Builder& build, Line line) {
  const Cell largest = reduced(build, Op::maximum, line);
  const Cell total = reduced(build, Op::add, each_with(build, Op::exp, each_with(build, Op::subtract, line, largest)));
  return build(Op::add, build(Op::log, total), largest);
}

Cell mean_of(Builder& build, Line line) {
  return build(Op::divide, reduced(build, Op::add, line), static_cast<double>(line.size()));
}

Cell sum_of_squares(Builder& build, Line line) {
  Cell sum = 0;
  for (const Cell cell : line) sum = build(Op::add, sum, build(Op::multiply, cell, cell));
  return sum;
}

Cell l1_norm(Builder& build, Line line) { return reduced(build, Op::add, each_with(build, Op::absolute, line)); }
Cell l2_norm(Builder& build, Line line) { return build(Op::sqrt, sum_of_squares(build, line)); }

Reduction by(Op op) {
  return [op](Builder& build, Line line) { return reduced(build, op, line); };
}

/// Reduces along `axes`. When there are none, that is all of them, unless the node asks for none.
Tensor reduce_axes(const Call& call, const Shape& axes, Type type, const Reduction& reduction) {
  const Tensor& source = call.numeric_input();
  std::vector<bool> gone(source.rank(), axes.empty() && call.integer("noop_with_empty_axes", 0) == 0);
  for (const std::int64_t axis : axes) gone[source.axis(axis)] = true;
  std::vector<std::size_t> order(source.rank());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t axis) { return !gone[axis]; });
  Shape shape;
  for (std::size_t axis = 0; axis < source.rank(); ++axis) {
    if (!gone[axis] || call.integer("keepdims", 1) != 0) shape.push_back(gone[axis] ? 1 : source.shape()[axis]);
  }
  const Tensor lines = transposed(call.build, source, order);
  const std::size_t length = lines.size() / std::max<std::size_t>(element_count(shape), 1);
  return tabulate(call.build, type, shape, [&](std::size_t index) {
    if (length == 0) throw InputError("it reduces an empty axis");
    return call.build.convert(reduction(call.build, lines.cells().subspan(index * length, length)), precision_of(type));
  });
}

Operator reducing(const Reduction& reduction) {
  return [=](const Call& call) -> Results {
    return {reduce_axes(call, call.integers("axes", 1), call.input().type(),
                        [&](Builder& build, Line line) { return call.as_result(reduction(build, line)); })};
  };
}

/// ArgMax for a `sign` of 1, ArgMin for -1.
Operator position_of_extreme(double sign) {
  return [sign](const Call& call) -> Results {
    const LineOp op = call.integer("select_last_index", 0) == 0 ? LineOp::arg_max : LineOp::last_arg_max;
    return {reduce_axes(call, {call.integer("axis", 0)}, Type::integer, [&](Builder& build, Line line) {
      const std::vector<Cell> scores = each_with(build, Op::multiply, line, sign);
      return call.context.ranks(build(op, scores)[0], scores);
    })};
  };
}

/// Replaces each line of cells along `axis` with as many others.
Tensor map_lines(Builder& build, const Tensor& source, std::size_t axis, const LineFunction& function) {
  std::vector<std::size_t> swapped(source.rank());
  std::iota(swapped.begin(), swapped.end(), 0);
  std::swap(swapped[axis], swapped.back());
  const Tensor lines = transposed(build, source, swapped);
  const std::size_t length = source.shape()[axis];
  std::vector<Cell> line;
  const Tensor results = mapped(build, lines, source.type(), [&](Cell, std::size_t index) {
    if (index % length == 0) line = function(lines.cells().subspan(index, length));
    return line[index % length];
  });
  return transposed(build, results, swapped);
}

/// Maps lines that span all the axes from `axis` on.
Tensor map_trailing(Builder& build, const Tensor& source, std::size_t axis, const LineFunction& function) {
  const Shape flat{static_cast<std::int64_t>(source.extent(0, axis)),
                   static_cast<std::int64_t>(source.extent(axis, source.rank()))};
  return map_lines(build, source.reshaped(flat), 1, function).reshaped(source.shape());
}

Operator like_softmax(std::vector<Cell> (*function)(Builder&, Line)) {
  return [function](const Call& call) -> Results {
    const Tensor& source = call.numeric_input();
    const auto of_line = [&](Line line) { return function(call.build, line); };
    if (call.opset() < 13) return {map_trailing(call.build, source, source.axis(call.integer("axis", 1)), of_line)};
    return {map_lines(call.build, source, source.axis(call.integer("axis", -1)), of_line)};
  };
}

Results layer_normalization(const Call& call) {
  Builder& build = call.build;
  const Tensor& source = call.numeric_input();
  const Tensor standard = map_trailing(build, source, source.axis(call.integer("axis", -1)), [&](Line line) {
    const std::vector<Cell> centred = each_with(build, Op::subtract, line, mean_of(build, line));
    const Cell variance = build(Op::divide, sum_of_squares(build, centred), static_cast<double>(line.size()));
    const Cell deviation = build(Op::sqrt, build(Op::add, variance, call.number("epsilon", 1e-5)));
    return each_with(build, Op::multiply, centred, build(Op::divide, 1, deviation));
  });
  const Tensor scaled = combined(build, Op::multiply, standard, call.numeric_input(1));
  return {call.has_input(2) ? combined(build, Op::add, scaled, call.numeric_input(2)) : scaled};
}

/// A line of zeros stays as it is.
Tensor divided_by_norm(Builder& build, const Tensor& source, std::int64_t axis, const Reduction& norm_of) {
  return map_lines(build, source, source.axis(axis), [&](Line line) {
    const Cell norm = norm_of(build, line);
    return each_with(build, Op::divide, line, build(Op::add, norm, build(Op::equal, norm, 0)));
  });
}

Results normalizer(const Call& call) {
  const std::string norm = call.text("norm", "MAX");
  const Reduction norm_of = norm == "L1" ? l1_norm : norm == "L2" ? l2_norm : by(Op::maximum);
  return {divided_by_norm(call.build, cast(call.build, call.input(), Type::float32), -1, norm_of)};
}

Results lp_normalization(const Call& call) {
  const Reduction norm_of = call.integer("p", 2) == 1 ? l1_norm : l2_norm;
  return {divided_by_norm(call.build, call.numeric_input(), call.integer("axis", -1), norm_of)};
}

}  // namespace

Cell position_of_maximum(Builder& build, Line line) { return build(LineOp::arg_max, line)[0]; }

std::vector<Cell> softmax(Builder& build, Line line) { return build(LineOp::softmax, line); }

void add_reducing_operators(OperatorTable& table) {
  table["ArgMax"] = position_of_extreme(1);
  table["ArgMin"] = position_of_extreme(-1);
  table["LayerNormalization"] = layer_normalization;
  table["LogSoftmax"] = like_softmax(log_softmax);
  table["LpNormalization"] = lp_normalization;
  table["Normalizer"] = normalizer;
  table["ReduceL1"] = reducing(l1_norm);
  table["ReduceL2"] = reducing(l2_norm);
  table["ReduceLogSumExp"] = reducing(log_sum_exp);
  table["ReduceMax"] = reducing(by(Op::maximum));
  table["ReduceMean"] = reducing(mean_of);
  table["ReduceMin"] = reducing(by(Op::minimum));
  table["ReduceProd"] = reducing(by(Op::multiply));
  table["ReduceSum"] = reducing(by(Op::add));
  table["ReduceSumSquare"] = reducing(sum_of_squares);
  table["Softmax"] = like_softmax(softmax);
}

}  // namespace rulegen::importer
