#include <algorithm>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

/// The positions from `start` up to `end` along one axis, as Python's slices choose them, except that a
/// backward slice that starts before the first position takes that one.
Tensor sliced(Builder& build, const Tensor& source, std::size_t axis, std::int64_t start, std::int64_t end,
              std::int64_t step = 1) {
  if (step == 0) throw InputError("its step is 0");
  Shape shape = source.shape();
  const std::int64_t size = shape[axis];
  const std::int64_t low = step > 0 ? 0 : -1;
  const auto bound = [&](std::int64_t at) { return std::clamp(at < 0 ? at + size : at, low, size + low); };
  step = std::clamp(step, -size - 1, size + 1);
  start = std::max(bound(start), std::min<std::int64_t>(0, size + low));
  shape[axis] = std::max<std::int64_t>((bound(end) - start + step - (step > 0 ? 1 : -1)) / step, 0);
  Shape strides = strides_of(source.shape());
  const std::int64_t offset = start * strides[axis];
  strides[axis] *= step;
  return strided(build, source, shape, strides, offset);
}

Results slice(const Call& call) {
  const Shape starts = call.integers("starts", 1);
  const Shape ends = call.integers("ends", 2);
  const Shape axes = call.integers("axes", 3);
  const Shape steps = call.integers("steps", 4);
  const auto fits = [&](const Shape& list) { return list.empty() || list.size() == starts.size(); };
  if (ends.size() != starts.size() || !fits(axes) || !fits(steps)) throw InputError("its lists differ in length");
  Tensor result = call.input();
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const std::size_t axis = result.axis(axes.empty() ? static_cast<std::int64_t>(i) : axes[i]);
    result = sliced(call.build, result, axis, starts[i], ends[i], steps.empty() ? 1 : steps[i]);
  }
  return {result};
}

Results split(const Call& call) {
  const Tensor& source = call.input();
  const std::size_t axis = source.axis(call.integer("axis", 0));
  const std::int64_t total = source.shape()[axis];
  const std::int64_t parts = std::ssize(call.node.outputs);
  Shape sizes = call.integers("split", 1);
  if (sizes.empty()) sizes.assign(parts, (total + parts - 1) / parts);
  if (std::ssize(sizes) != parts) throw InputError("it has {} sizes for {} outputs", sizes.size(), parts);
  Results results;
  std::int64_t start = 0;
  for (const std::int64_t size : sizes) {
    const std::int64_t end = std::clamp(start + size, start, total);
    results.push_back(sliced(call.build, source, axis, start, end));
    start = end;
  }
  return results;
}

/// Turns an index into a position from 0, and any other number into NaN.
Lookup position_map(Builder& build, std::size_t count) {
  build.charge(8 * count);
  NumberMap::Cases cases;
  for (std::size_t position = 0; position < count; ++position) {
    cases.emplace_back(position, position);
    cases.emplace_back(static_cast<double>(position) - static_cast<double>(count), position);
  }
  return std::make_shared<const NumberMap>(std::move(cases), no_number);
}

/// The row of a constant `table` that the variable `position` chooses: an embedding, or a class's name.
std::vector<Cell> chosen_row(Builder& build, const Tensor& table, Cell position) {
  const std::size_t count = table.extent(0, 1);
  const std::size_t width = table.extent(1, table.rank());
  const Precision precision = precision_of(table.type());
  build.charge(8 * count);
  if (width == 1) {
    NumberMap::Cases cases(count);
    for (std::size_t row = 0; row < count; ++row) cases[row] = {row, table[row].number()};
    return {build.lookup(position, std::make_shared<const NumberMap>(std::move(cases), no_number), precision)};
  }
  std::vector<Cell> one_hot(count);
  for (std::size_t row = 0; row < count; ++row) {
    one_hot[row] = build.indicator(position, {static_cast<double>(row), 0, 1}, precision);
  }
  const auto weight = [&](std::size_t row, std::size_t unit) { return table[row * width + unit].number(); };
  return build.dense(one_hot, width, weight, precision);
}

Tensor embedded(Context& context, const Tensor& table, const Tensor& indices, const Shape& shape) {
  Builder& build = context.builder;
  build.charge(element_count(shape) + table.size());
  if (!table.constant()) throw InputError("both its data and its indices depend on the row, which is not supported");
  const Lookup positions = position_map(build, table.extent(0, 1));
  std::vector<Cell> cells;
  for (const Cell index : indices.cells()) {
    const Cell position = build.lookup(index, positions, Precision::full);
    context.checks.push_back(position);
    const std::vector<Cell> row = chosen_row(build, table, position);
    cells.insert(cells.end(), row.begin(), row.end());
  }
  return {table.type(), shape, std::move(cells)};
}

Results gather(const Call& call) {
  return {gathered(call.context, call.input(0), call.numeric_input(1), call.input(0).axis(call.integer("axis", 0)))};
}

Results array_feature_extractor(const Call& call) {
  const Tensor& data = call.input(0);
  const Tensor& indices = call.numeric_input(1);
  const Shape list{std::ssize(indices.cells())};
  const Tensor result = gathered(call.context, data, indices.reshaped(list), data.axis(-1));
  return {data.rank() == 1 ? result.reshaped({1, list[0]}) : result};
}

Results one_hot(const Call& call) {
  const Tensor& indices = call.numeric_input(0);
  const std::int64_t depth = call.input(1).reshaped({}).integers()[0];
  const std::vector<double> values = call.input(2).reshaped({2}).numbers();
  const Type type = call.input(2).type();
  Shape shape = indices.shape();
  const std::size_t axis = wrapped_index(call.integer("axis", -1), shape.size() + 1);
  shape.insert(shape.begin() + static_cast<std::ptrdiff_t>(axis), depth);
  const Lookup map = position_map(call.build, element_count(std::array{depth}));
  const Tensor positions = mapped(call.build, cast(call.build, indices, Type::integer), Type::integer,
                                  [&](Cell x, std::size_t) { return call.build.lookup(x, map, Precision::full); });
  const std::size_t inner = indices.extent(axis, indices.rank());
  return {tabulate(call.build, type, shape, [&](std::size_t index) {
    const Indicator test{static_cast<double>(index / inner % depth), values[0], values[1]};
    return call.build.indicator(positions[index / inner / depth * inner + index % inner], test, precision_of(type));
  })};
}

}  // namespace

Tensor gathered(Context& context, const Tensor& data, const Tensor& indices, std::size_t axis) {
  Shape shape = data.shape();
  shape.insert(shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(axis)), indices.shape().begin(),
               indices.shape().end());
  const std::size_t count = data.shape()[axis];
  context.builder.charge(indices.size());
  if (!indices.constant()) {
    if (data.extent(0, axis) != 1) throw InputError("indices that depend on the row must choose along the first axis");
    const Shape rows(data.shape().begin() + static_cast<std::ptrdiff_t>(axis), data.shape().end());
    return embedded(context, data.reshaped(rows), indices, shape);
  }
  const Shape chosen = indices.integers();
  const std::size_t inner = data.extent(axis + 1, data.rank());
  return tabulate(context.builder, data.type(), shape, [&](std::size_t index) {
    const std::size_t position = wrapped_index(chosen[index / inner % chosen.size()], count);
    return data[(index / inner / chosen.size() * count + position) * inner + index % inner];
  });
}

void add_indexing_operators(OperatorTable& table) {
  table["ArrayFeatureExtractor"] = array_feature_extractor;
  table["Gather"] = gather;
  table["OneHot"] = one_hot;
  table["Slice"] = slice;
  table["Split"] = split;
}

}  // namespace rulegen::importer
