#include <algorithm>
#include <numeric>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

Results identity(const Call& call) { return {call.input()}; }

Results dropout(const Call& call) {
  if (call.has_input(2) && scalar(call.input(2)) != Cell(0)) {
    throw InputError("it was exported in training mode; call eval() before the export");
  }
  return identity(call);
}

Results constant(const Call& call) {
  return {call.attribute(
      {"value", "value_float", "value_floats", "value_int", "value_ints", "value_string", "value_strings"})};
}

Results constant_of_shape(const Call& call) {
  const Tensor* value = call.find("value");
  const Cell cell = value == nullptr ? 0 : scalar(*value);
  return {tabulate(call.build, value == nullptr ? Type::float32 : value->type(), call.integers("shape", 0),
                   [&](std::size_t) { return cell; })};
}

Results range(const Call& call) {
  const auto number = [&](std::size_t input) { return call.input(input).reshaped({}).numbers()[0]; };
  const double start = number(0);
  const double step = number(2);
  const double count = std::max(std::ceil((number(1) - start) / step), 0.0);
  return {tabulate(call.build, call.input().type(), Tensor(Type::integer, {}, {count}).integers(),
                   [&](std::size_t index) { return start + static_cast<double>(index) * step; })};
}

Results shape_of(const Call& call) {
  const Shape& shape = call.input().shape();
  const auto rank = static_cast<std::int64_t>(shape.size());
  const auto bound = [&](std::int64_t at) { return std::clamp<std::int64_t>(at < 0 ? at + rank : at, 0, rank); };
  const std::int64_t start = bound(call.integer("start", 0));
  const std::int64_t end = std::max(start, bound(call.integer("end", rank)));
  return {tabulate(call.build, Type::integer, {end - start},
                   [&](std::size_t index) { return static_cast<double>(shape[start + index]); })};
}

Results reshape(const Call& call) {
  const Tensor& source = call.input();
  Shape shape = call.integers("shape", 1);
  for (std::size_t axis = 0; axis < shape.size() && call.integer("allowzero", 0) == 0; ++axis) {
    if (shape[axis] == 0) shape[axis] = source.shape()[source.axis(static_cast<std::int64_t>(axis))];
  }
  // The size of a fixed batch is written into the graph, and here a batch is one row.
  const std::int64_t batch = call.context.fixed_batch;
  if (batch > 1 && !shape.empty() && shape[0] > 0 && shape[0] % batch == 0 && !source.constant()) shape[0] /= batch;
  if (const auto open = std::ranges::find(shape, -1); open != shape.end()) {
    *open = 1;
    *open = static_cast<std::int64_t>(source.size() / std::max<std::size_t>(element_count(shape), 1));
  }
  return {source.reshaped(shape)};
}

Results flatten(const Call& call) {
  const Tensor& source = call.input();
  const std::int64_t given = call.integer("axis", 1);
  const std::size_t axis = given == std::ssize(source.shape()) ? source.rank() : source.axis(given);
  return {source.reshaped({static_cast<std::int64_t>(source.extent(0, axis)),
                           static_cast<std::int64_t>(source.extent(axis, source.rank()))})};
}

Results squeeze(const Call& call) {
  const Tensor& source = call.input();
  const Shape axes = call.integers("axes", 1);
  Shape shape = source.shape();
  // The axis of the rows stays. It has size 1 only because the graph is imported for a single row.
  const bool keeps_batch = call.context.fixed_batch != 1 && source.rank() > 0 && !source.constant();
  if (axes.empty()) std::replace(shape.begin() + (keeps_batch ? 1 : 0), shape.end(), 1, -1);
  for (const std::int64_t axis : axes) shape[source.axis(axis)] = -1;
  std::erase(shape, -1);
  return {source.reshaped(shape)};
}

Results unsqueeze(const Call& call) {
  const Tensor& source = call.input();
  const Shape axes = call.integers("axes", 1);
  Shape shape(source.rank() + axes.size(), -1);
  for (const std::int64_t axis : axes) shape[wrapped_index(axis, shape.size())] = 1;
  for (const std::int64_t size : source.shape()) *std::ranges::find(shape, -1) = size;
  return {source.reshaped(shape)};
}

Results transpose(const Call& call) {
  const Tensor& source = call.input();
  std::vector<std::size_t> reversed(source.rank());
  std::iota(reversed.rbegin(), reversed.rend(), 0);
  if (call.find("perm") == nullptr) return {transposed(call.build, source, reversed)};
  std::vector<std::size_t> order;
  for (const std::int64_t axis : call.find("perm")->integers()) order.push_back(source.axis(axis));
  if (!std::ranges::is_permutation(order, reversed)) throw InputError("perm does not name each axis once");
  return {transposed(call.build, source, order)};
}

Results expand(const Call& call) {
  Shape shape = call.integers("shape", 1);
  const std::int64_t batch = call.context.fixed_batch;
  if (batch > 1 && !shape.empty() && shape[0] == batch) shape[0] = 1;
  return {broadcast(call.build, call.input(), common_shape(call.input().shape(), shape))};
}

Results concat(const Call& call) {
  std::vector<Tensor> parts{call.input()};
  for (std::size_t i = 1; i < call.inputs.size(); ++i) parts.push_back(call.input(i));
  return {concatenated(call.build, parts, call.integer("axis", 1))};
}

}  // namespace

Tensor concatenated(Builder& build, std::span<const Tensor> parts, std::int64_t given_axis) {
  const Tensor& first = parts.front();
  const std::size_t axis = first.axis(given_axis);
  Shape shape = first.shape();
  shape[axis] = 0;
  for (const Tensor& part : parts) {
    Shape fitting = first.shape();
    if (part.rank() == first.rank()) fitting[axis] = part.shape()[axis];
    if (part.shape() != fitting || (part.type() == Type::text) != (first.type() == Type::text)) {
      throw InputError("cannot join {} to {}", shape_text(part.shape()), shape_text(first.shape()));
    }
    shape[axis] += fitting[axis];
  }
  const std::size_t outer = first.extent(0, axis);
  build.charge(element_count(shape) + outer * parts.size());
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < outer; ++index) {
    for (const Tensor& part : parts) {
      const Line run = part.cells().subspan(index * part.size() / outer, part.size() / outer);
      cells.insert(cells.end(), run.begin(), run.end());
    }
  }
  return {first.type(), shape, std::move(cells)};
}

void add_shape_operators(OperatorTable& table) {
  table["Concat"] = concat;
  table["Constant"] = constant;
  table["ConstantOfShape"] = constant_of_shape;
  table["Dropout"] = dropout;
  table["Expand"] = expand;
  table["Flatten"] = flatten;
  table["Identity"] = identity;
  table["Range"] = range;
  table["Reshape"] = reshape;
  table["Shape"] = shape_of;
  table["Squeeze"] = squeeze;
  table["Transpose"] = transpose;
  table["Unsqueeze"] = unsqueeze;
}

}  // namespace rulegen::importer
