#include <Eigen/Core>
#include <algorithm>

#include "kernels.hpp"

namespace rulegen::importer {
namespace {

/// Eigen transposes a square of this size in registers.
constexpr std::size_t square_size = Dense<float>::table_padding;
template <class Real>
using Square = Eigen::Matrix<Real, square_size, square_size>;
template <class Real>
using Edge = Eigen::Matrix<Real, square_size, 1>;

/// Tables are summed along their own rows, and only the sums are turned into columns.
template <class Real, std::size_t... Row>
[[gnu::flatten]] void sum_by_squares(const Dense<Real>& layer, std::span<const double* const> table_rows,
                                     std::span<Real* const> results, std::index_sequence<Row...> /*rows*/) {
  const std::size_t width = Dense<Real>::table_width(results.size());
  std::vector<std::array<const Real*, square_size>> chosen(table_rows.size());
  for (std::size_t row = 0; row < block_rows; row += square_size) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      chosen[i] = {layer.tables[i].data() + static_cast<std::int64_t>(table_rows[i][row + Row]) * width...};
    }
    for (std::size_t unit = 0; unit < results.size(); unit += square_size) {
      Square<Real> sums;
      (sums.col(Row).setZero(), ...);
      for (const auto& rows : chosen) ((sums.col(Row) += Eigen::Map<const Edge<Real>>(rows[Row] + unit)), ...);
      sums.transposeInPlace();
      for (std::size_t i = 0; i < std::min(square_size, results.size() - unit); ++i) {
        Eigen::Map<Edge<Real>>(results[unit + i] + row) = sums.col(i);
      }
    }
  }
}

template <std::size_t... Index>
[[gnu::flatten]] void write_square(const float* const* columns, std::size_t row, float* to, std::size_t width,
                                   std::index_sequence<Index...> /*indices*/) {
  Square<float> square;
  ((square.col(Index) = Eigen::Map<const Edge<float>>(columns[Index] + row)), ...);
  square.transposeInPlace();
  ((Eigen::Map<Edge<float>>(to + Index * width) = square.col(Index)), ...);
}

/// Three vectors of rows by four units fill AVX2's sixteen registers with sums, inputs and one weight.
template <class Real>
using Tile = Eigen::Array<Real, 96 / sizeof(Real), 1>;

/// The tile that begins at `row` and at the unit `first`.
template <class Real, std::size_t... Unit>
void run_tile(const Dense<Real>& layer, std::span<const Real* const> inputs, std::span<Real* const> results,
              std::size_t row, std::size_t first, std::index_sequence<Unit...> /*units*/) {
  std::array<Tile<Real>, sizeof...(Unit)> sums;
  (sums[Unit].setConstant(layer.biases[first + Unit]), ...);
  if (layer.continues || !layer.tables.empty())
    ((sums[Unit] += Eigen::Map<const Tile<Real>>(results[first + Unit] + row)), ...);
  const Real* weights = layer.weights.data() + first * inputs.size();
  for (const Real* input : inputs) {
    const Tile<Real> values = Eigen::Map<const Tile<Real>>(input + row);
    ((sums[Unit] += values * weights[Unit]), ...);
    weights += sizeof...(Unit);
  }
  ((Eigen::Map<Tile<Real>>(results[first + Unit] + row) = sums[Unit].max(layer.floors[first + Unit])), ...);
}

}  // namespace

template <class Real>
void sum_tables(const Dense<Real>& layer, std::span<const double* const> table_rows, std::span<Real* const> results) {
  sum_by_squares(layer, table_rows, results, std::make_index_sequence<square_size>());
}

template <class Real>
[[gnu::flatten]] void run_dense(const Dense<Real>& layer, std::span<const Real* const> inputs,
                                std::span<Real* const> results) {
  static_assert(Dense<Real>::panel_units == 4);
  // A tile's inputs stay in the first-level cache while the weights stream past.
  for (std::size_t row = 0; row < block_rows; row += Tile<Real>::SizeAtCompileTime) {
    for (std::size_t first = 0; first < results.size(); first += Dense<Real>::panel_units) {
      const std::size_t left = results.size() - first;
      if (left >= 4) run_tile(layer, inputs, results, row, first, std::make_index_sequence<4>());
      if (left == 3) run_tile(layer, inputs, results, row, first, std::make_index_sequence<3>());
      if (left == 2) run_tile(layer, inputs, results, row, first, std::make_index_sequence<2>());
      if (left == 1) run_tile(layer, inputs, results, row, first, std::make_index_sequence<1>());
    }
  }
}

void write_by_rows(std::span<const float* const> columns, std::size_t rows, float* to) {
  const std::size_t width = columns.size();
  const std::size_t squared = width < square_size ? 0 : rows - rows % square_size;
  for (std::size_t row = 0; row < squared; row += square_size) {
    for (std::size_t next = 0; next < width; next += square_size) {
      const std::size_t first = std::min(next, width - square_size);
      write_square(&columns[first], row, to + row * width + first, width, std::make_index_sequence<square_size>());
    }
  }
  for (std::size_t column = 0; column < width; ++column) {
    for (std::size_t row = squared; row < rows; ++row) to[row * width + column] = columns[column][row];
  }
}

template void sum_tables(const Dense<float>&, std::span<const double* const>, std::span<float* const>);
template void run_dense(const Dense<float>&, std::span<const float* const>, std::span<float* const>);
template void sum_tables(const Dense<double>&, std::span<const double* const>, std::span<double* const>);
template void run_dense(const Dense<double>&, std::span<const double* const>, std::span<double* const>);

}  // namespace rulegen::importer
