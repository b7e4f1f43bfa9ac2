#include <algorithm>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

/// A view of cells, so that transposing weights copies nothing.
struct Matrix {
  Line cells;
  std::size_t rows;
  std::size_t columns;
  bool by_columns = false;

  Cell at(std::size_t row, std::size_t column) const {
    return cells[by_columns ? column * rows + row : row * columns + column];
  }
  Matrix flipped() const { return {cells, columns, rows, !by_columns}; }
  bool constant() const { return std::ranges::all_of(cells, &Cell::constant); }
};

Matrix as_matrix(const Tensor& tensor, bool flip = false) {
  if (tensor.rank() != 2) throw InputError("a tensor of shape {} is no matrix", shape_text(tensor.shape()));
  const Matrix matrix{tensor.cells(), tensor.extent(0, 1), tensor.extent(1, 2)};
  return flip ? matrix.flipped() : matrix;
}

std::vector<Cell> row_times_variables(Builder& build, Line row, const Matrix& right) {
  std::vector<Cell> sums(right.columns);
  for (std::size_t unit = 0; unit < sums.size(); ++unit) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      sums[unit] = build(Op::add, sums[unit], build(Op::multiply, row[k], right.at(k, unit)));
    }
  }
  return sums;
}

Tensor product(Builder& build, const Matrix& left, const Matrix& right, Type type) {
  if (left.columns != right.rows) {
    throw InputError("it multiplies {} values by weights for {}", left.columns, right.rows);
  }
  build.charge(1 + left.cells.size() + right.cells.size() / 8);
  const bool weighted = right.constant();
  if (!weighted && left.constant()) {
    return transposed(build, product(build, right.flipped(), left.flipped(), type), std::array<std::size_t, 2>{1, 0});
  }
  const auto weight = [&](std::size_t input, std::size_t unit) { return right.at(input, unit).number(); };
  std::vector<Cell> sums;
  const Shape shape{static_cast<std::int64_t>(left.rows), static_cast<std::int64_t>(right.columns)};
  return tabulate(build, type, shape, [&](std::size_t index) {
    if (index % right.columns != 0) return sums[index % right.columns];
    std::vector<Cell> row(left.columns);
    for (std::size_t k = 0; k < row.size(); ++k) row[k] = left.at(index / right.columns, k);
    sums =
        weighted ? build.dense(row, right.columns, weight, precision_of(type)) : row_times_variables(build, row, right);
    return sums[0];
  });
}

/// The product of each pair of matrices on the last two axes.
Tensor stacked_product(Builder& build, const Tensor& left, const Tensor& right) {
  const auto stack_of = [](const Tensor& tensor) { return Shape(tensor.shape().begin(), tensor.shape().end() - 2); };
  const Shape stack = common_shape(stack_of(left), stack_of(right));
  const auto stacked = [&](std::int64_t rows, std::int64_t columns) {
    Shape shape = stack;
    shape.insert(shape.end(), {rows, columns});
    return shape;
  };
  const auto matrix_at = [](const Tensor& tensor, std::size_t index) {
    const std::size_t rows = tensor.shape().end()[-2];
    const std::size_t columns = tensor.shape().back();
    return Matrix{tensor.cells().subspan(index * rows * columns, rows * columns), rows, columns};
  };
  const Tensor lefts = broadcast(build, left, stacked(left.shape().end()[-2], left.shape().back()));
  const Tensor rights = broadcast(build, right, stacked(right.shape().end()[-2], right.shape().back()));
  std::vector<Cell> cells;
  for (std::size_t index = 0; index < element_count(stack); ++index) {
    const Tensor part = product(build, matrix_at(lefts, index), matrix_at(rights, index), left.type());
    cells.insert(cells.end(), part.cells().begin(), part.cells().end());
  }
  return {left.type(), stacked(left.shape().end()[-2], right.shape().back()), std::move(cells)};
}

Results mat_mul(const Call& call) {
  const Tensor& left = call.numeric_input(0);
  const Tensor& right = call.numeric_input(1);
  // A vector is a matrix of one row on the left and of one column on the right, and loses that axis again.
  const Tensor result =
      stacked_product(call.build, left.rank() > 1 ? left : left.reshaped({1, std::ssize(left.cells())}),
                      right.rank() > 1 ? right : right.reshaped({std::ssize(right.cells()), 1}));
  Shape shape = result.shape();
  if (left.rank() <= 1) shape.erase(shape.end() - 2);
  if (right.rank() <= 1) shape.pop_back();
  return {result.reshaped(shape)};
}

Results gemm(const Call& call) {
  Builder& build = call.build;
  const auto times = [&](const Tensor& tensor, const char* factor) {
    return combined(build, Op::multiply, tensor, Tensor(tensor.type(), {}, {call.number(factor, 1)}));
  };
  const Matrix left = as_matrix(call.numeric_input(0), call.integer("transA", 0) != 0);
  const Matrix right = as_matrix(call.numeric_input(1), call.integer("transB", 0) != 0);
  const Tensor result = times(product(build, left, right, call.input().type()), "alpha");
  return {call.has_input(2) ? combined(build, Op::add, result, times(call.numeric_input(2), "beta")) : result};
}

Results batch_normalization(const Call& call) {
  if (call.integer("training_mode", 0) != 0 || call.node.outputs.size() > 1) {
    throw InputError("it was exported in training mode; call eval() before the export");
  }
  Builder& build = call.build;
  const Tensor& source = call.numeric_input();
  const std::int64_t channels = source.shape()[source.axis(1)];
  const auto per_channel = [&](std::size_t input) { return call.numeric_input(input).reshaped({channels}); };
  const std::array given{per_channel(1), per_channel(2), per_channel(3), per_channel(4)};
  const std::size_t inner = source.extent(2, source.rank());
  return {mapped(build, source, source.type(), [&](Cell x, std::size_t index) {
    const auto& [scales, biases, means, variances] = given;
    const std::size_t channel = index / inner % channels;
    const Cell deviation = build(Op::sqrt, build(Op::add, variances[channel], call.number("epsilon", 1e-5)));
    const Cell factor = build(Op::divide, scales[channel], deviation);
    return build(Op::add, build(Op::multiply, build(Op::subtract, x, means[channel]), factor), biases[channel]);
  })};
}

}  // namespace

void add_layer_operators(OperatorTable& table) {
  table["BatchNormalization"] = batch_normalization;
  table["Gemm"] = gemm;
  table["MatMul"] = mat_mul;
}

}  // namespace rulegen::importer
