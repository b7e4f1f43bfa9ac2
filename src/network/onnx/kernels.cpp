#include "kernels.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <type_traits>
#include <unsupported/Eigen/SpecialFunctions>

namespace rulegen::importer {
namespace {

template <class Real, int Rows>
using Lanes = Eigen::Array<Real, Rows, 1>;

/// For what Eigen has no vector code for, and the compiler has.
template <int Rows, class Real, class Function>
void each_row(Real* __restrict result, const std::array<const Real*, 3>& operands, Function function) {
  const auto [a, b, c] = operands;
  for (int row = 0; row < Rows; ++row) result[row] = function(a[row], b[row], c[row]);
}

/// std::min and std::max pass on a NaN only in their first argument.
template <class Real>
Real nan_or(Real second, Real result) {
  return std::isnan(second) ? second : result;
}

template <int Rows, class Real>
void run_rows(Op op, Real* result, const std::array<const Real*, 3>& operands) {
  Eigen::Map<Lanes<Real, Rows>> out(result);
  const Eigen::Map<const Lanes<Real, Rows>> in(operands[0]);
  const auto each = [&](auto function) { each_row<Rows>(result, operands, function); };
  // clang-format off
  switch (op) {
    case Op::absolute: out = in.abs(); break;
    case Op::floor: out = in.floor(); break;
    case Op::round: out = in.rint(); break;
    case Op::exp: out = in.exp(); break;
    case Op::log: out = in.log(); break;
    case Op::sin: out = in.sin(); break;
    case Op::cos: out = in.cos(); break;
    case Op::tanh:  // Eigen has vector code for it in single precision only.
      if constexpr (std::is_same_v<Real, float>) out = in.tanh(); else out = 1 - 2 / ((2 * in).exp() + 1);
      break;
    case Op::erf: out = in.erf(); break;
    case Op::sigmoid: out = (1 + (-in).exp()).inverse(); break;
    case Op::is_nan: return each([](Real a, Real, Real) { return std::isnan(a) ? Real{1} : 0; });
    case Op::truncate: return each([](Real a, Real, Real) { return std::trunc(a); });
    case Op::sqrt: return each([](Real a, Real, Real) { return std::sqrt(a); });
    case Op::add: return each([](Real a, Real b, Real) { return a + b; });
    case Op::subtract: return each([](Real a, Real b, Real) { return a - b; });
    case Op::multiply: return each([](Real a, Real b, Real) { return a * b; });
    case Op::divide: return each([](Real a, Real b, Real) { return a / b; });
    case Op::power: return each([](Real a, Real b, Real) { return std::pow(a, b); });
    case Op::minimum: return each([](Real a, Real b, Real) { return nan_or(a, std::min(b, a)); });
    case Op::maximum: return each([](Real a, Real b, Real) { return nan_or(a, std::max(b, a)); });
    case Op::equal: return each([](Real a, Real b, Real) { return a == b ? Real{1} : 0; });
    case Op::greater: return each([](Real a, Real b, Real) { return a > b ? Real{1} : 0; });
    case Op::greater_equal: return each([](Real a, Real b, Real) { return a >= b ? Real{1} : 0; });
    case Op::select: return each([](Real a, Real b, Real c) { return a != 0 ? b : c; });
  }
  // clang-format on
}

/// Eigen transposes a square of this size in registers.
constexpr std::size_t square_size = Dense<float>::table_padding;
template <class Real>
using Square = Eigen::Matrix<Real, square_size, square_size>;
template <class Real>
using Edge = Eigen::Matrix<Real, square_size, 1>;

/// Tables are summed along their own rows, and only the sums are turned into columns.
template <class Real, std::size_t... Row>
[[gnu::flatten]] void sum_tables(const Dense<Real>& layer, std::span<const double* const> table_rows,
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
        Eigen::Map<Edge<Real>>(results[unit + i] + row) = sums.col(i).array() + layer.biases[unit + i];
      }
    }
  }
}

/// Adds some of a layer's inputs to a few of its units.
template <class Real>
struct Pass {
  std::span<const Real* const> inputs;
  const Real* weights;
  const Real* biases;  ///< Null when the results hold a start already.
  const Real* floors;  ///< Null when more inputs follow.
  Real* const* results;
};

/// Three vectors of rows by four units fill AVX2's sixteen registers with sums, inputs and one weight.
template <class Real, std::size_t... Unit>
[[gnu::flatten]] void run_pass(const Pass<Real>& pass, std::index_sequence<Unit...> /*units*/) {
  constexpr int tile_rows = 96 / sizeof(Real);
  using Tile = Lanes<Real, tile_rows>;
  for (std::size_t row = 0; row < block_rows; row += tile_rows) {
    std::array<Tile, sizeof...(Unit)> sums;
    if (pass.biases != nullptr) {
      (sums[Unit].setConstant(pass.biases[Unit]), ...);
    } else {
      ((sums[Unit] = Eigen::Map<const Tile>(pass.results[Unit] + row)), ...);
    }
    const Real* weights = pass.weights;
    for (const Real* input : pass.inputs) {
      const Tile values = Eigen::Map<const Tile>(input + row);
      ((sums[Unit] += values * weights[Unit]), ...);
      weights += sizeof...(Unit);
    }
    if (pass.floors != nullptr) ((sums[Unit] = sums[Unit].max(pass.floors[Unit])), ...);
    ((Eigen::Map<Tile>(pass.results[Unit] + row) = sums[Unit]), ...);
  }
}

template <class Real>
void run_pass(const Pass<Real>& pass, std::size_t units) {
  static_assert(Dense<Real>::panel_units == 4);
  if (units == 4) run_pass(pass, std::make_index_sequence<4>());
  if (units == 3) run_pass(pass, std::make_index_sequence<3>());
  if (units == 2) run_pass(pass, std::make_index_sequence<2>());
  if (units == 1) run_pass(pass, std::make_index_sequence<1>());
}

}  // namespace

template <class Real>
void run_op(Op op, Real* result, const std::array<const Real*, 3>& operands) {
  run_rows<block_rows>(op, result, operands);
}

double fold_op(Op op, const std::array<double, 3>& operands) {
  double result = 0;
  run_rows<1, double>(op, &result, {&operands[0], &operands[1], &operands[2]});
  return result;
}

template <class Real>
void run_dense(const Dense<Real>& layer, std::span<const Real* const> inputs, std::span<const double* const> table_rows,
               std::span<Real* const> results) {
  // So many inputs stay in the cache while all the units read them.
  constexpr std::size_t inputs_at_once = 64;
  if (!table_rows.empty()) sum_tables(layer, table_rows, results, std::make_index_sequence<square_size>());
  for (std::size_t first = 0; first == 0 || first < inputs.size(); first += inputs_at_once) {
    const auto part = inputs.subspan(first, std::min(inputs_at_once, inputs.size() - first));
    const bool starts = first == 0 && table_rows.empty();
    const bool ends = first + part.size() == inputs.size();
    for (std::size_t unit = 0; unit < results.size(); unit += Dense<Real>::panel_units) {
      const std::size_t units = std::min(Dense<Real>::panel_units, results.size() - unit);
      const Real* const weights = layer.weights.data() + unit * inputs.size() + first * units;
      run_pass<Real>(
          {part, weights, starts ? &layer.biases[unit] : nullptr, ends ? &layer.floors[unit] : nullptr, &results[unit]},
          units);
    }
  }
}

[[gnu::flatten]] void write_by_rows(std::span<const float* const> columns, std::size_t rows, float* to) {
  const std::size_t width = columns.size();
  const std::size_t squared = width < square_size ? 0 : rows - rows % square_size;
  for (std::size_t row = 0; row < squared; row += square_size) {
    for (std::size_t next = 0; next < width; next += square_size) {
      const std::size_t first = std::min(next, width - square_size);
      Square<float> square;
      for (std::size_t i = 0; i < square_size; ++i)
        square.col(i) = Eigen::Map<const Edge<float>>(columns[first + i] + row);
      square.transposeInPlace();
      for (std::size_t i = 0; i < square_size; ++i)
        Eigen::Map<Edge<float>>(to + (row + i) * width + first) = square.col(i);
    }
  }
  for (std::size_t column = 0; column < width; ++column) {
    for (std::size_t row = squared; row < rows; ++row) to[row * width + column] = columns[column][row];
  }
}

template void run_op(Op, float*, const std::array<const float*, 3>&);
template void run_op(Op, double*, const std::array<const double*, 3>&);
template void run_dense(const Dense<float>&, std::span<const float* const>, std::span<const double* const>,
                        std::span<float* const>);
template void run_dense(const Dense<double>&, std::span<const double* const>, std::span<const double* const>,
                        std::span<double* const>);

}  // namespace rulegen::importer
