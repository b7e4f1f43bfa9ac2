#include "kernels.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <unsupported/Eigen/SpecialFunctions>

namespace rulegen::importer {
namespace {

template <class Real, int Rows>
using Lanes = Eigen::Array<Real, Rows, 1>;

/// For what Eigen has no vector code for, and the compiler has.
template <int Rows, class Real, class Function>
void each_row(Real* __restrict result, const std::array<const Real*, 3>& operands, Function function) {
  const auto [a, b, c] = operands;
  for (int row = 0; row < Rows; ++row) result[row] = static_cast<Real>(function(a[row], b[row], c[row]));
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
    case Op::tanh: out = in.tanh(); break;
    case Op::erf: out = in.erf(); break;
    case Op::sigmoid: out = (1 + (-in).exp()).inverse(); break;
    case Op::is_nan: return each([](Real a, Real, Real) { return std::isnan(a); });
    case Op::truncate: return each([](Real a, Real, Real) { return std::trunc(a); });
    case Op::sqrt: return each([](Real a, Real, Real) { return std::sqrt(a); });
    case Op::add: return each([](Real a, Real b, Real) { return a + b; });
    case Op::subtract: return each([](Real a, Real b, Real) { return a - b; });
    case Op::multiply: return each([](Real a, Real b, Real) { return a * b; });
    case Op::divide: return each([](Real a, Real b, Real) { return a / b; });
    case Op::power: return each([](Real a, Real b, Real) { return std::pow(a, b); });
    case Op::minimum: return each([](Real a, Real b, Real) { return nan_or(a, std::min(b, a)); });
    case Op::maximum: return each([](Real a, Real b, Real) { return nan_or(a, std::max(b, a)); });
    case Op::equal: return each([](Real a, Real b, Real) { return a == b; });
    case Op::greater: return each([](Real a, Real b, Real) { return a > b; });
    case Op::greater_equal: return each([](Real a, Real b, Real) { return a >= b; });
    case Op::select: return each([](Real a, Real b, Real c) { return a != 0 ? b : c; });
  }
  // clang-format on
}

/// Tables are summed a row at a time, along their own rows, and only the sums are turned into columns.
template <class Real>
void start_from_tables(const Dense<Real>& layer, std::span<const double* const> table_rows,
                       std::span<Real* const> results) {
  using Row = Eigen::Map<const Lanes<Real, Eigen::Dynamic>>;
  constexpr std::size_t group = 8;
  const std::size_t units = results.size();
  Eigen::Array<Real, Eigen::Dynamic, group> sums(units, group);
  for (std::size_t first = 0; first < block_rows; first += group) {
    sums.colwise() = Row(layer.biases.data(), units);
    for (std::size_t table = 0; table < table_rows.size(); ++table) {
      for (std::size_t row = 0; row < group; ++row) {
        const auto position = static_cast<std::int64_t>(table_rows[table][first + row]);
        sums.col(row) += Row(layer.tables[table].data() + position * units, units);
      }
    }
    for (std::size_t unit = 0; unit < units; ++unit) {
      Eigen::Map<Lanes<Real, group>>(results[unit] + first) = sums.row(unit).transpose();
    }
  }
}

/// Three vectors of rows by four units fill AVX2's sixteen registers with sums, inputs and one weight.
template <class Real, std::size_t... Unit>
[[gnu::flatten]] void run_panel(const Dense<Real>& layer, std::span<const Real* const> inputs, Real* const* results,
                                std::size_t first_unit, std::index_sequence<Unit...> /*units*/) {
  constexpr int tile_rows = 96 / sizeof(Real);
  using Tile = Lanes<Real, tile_rows>;
  const Real* const biases = layer.biases.data() + first_unit;
  const Real* const floors = layer.floors.data() + first_unit;
  for (std::size_t row = 0; row < block_rows; row += tile_rows) {
    std::array<Tile, sizeof...(Unit)> sums;
    if (layer.tables.empty()) {
      (sums[Unit].setConstant(biases[Unit]), ...);
    } else {
      ((sums[Unit] = Eigen::Map<const Tile>(results[Unit] + row)), ...);
    }
    const Real* weights = layer.weights.data() + first_unit * inputs.size();
    for (const Real* input : inputs) {
      const Tile values = Eigen::Map<const Tile>(input + row);
      ((sums[Unit] += values * weights[Unit]), ...);
      weights += sizeof...(Unit);
    }
    ((Eigen::Map<Tile>(results[Unit] + row) = sums[Unit].max(floors[Unit])), ...);
  }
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
  if (!table_rows.empty()) start_from_tables(layer, table_rows, results);
  static_assert(Dense<Real>::panel_units == 4);
  for (std::size_t unit = 0; unit < results.size(); unit += Dense<Real>::panel_units) {
    const std::size_t left = results.size() - unit;
    if (left >= 4) run_panel(layer, inputs, &results[unit], unit, std::make_index_sequence<4>());
    if (left == 3) run_panel(layer, inputs, &results[unit], unit, std::make_index_sequence<3>());
    if (left == 2) run_panel(layer, inputs, &results[unit], unit, std::make_index_sequence<2>());
    if (left == 1) run_panel(layer, inputs, &results[unit], unit, std::make_index_sequence<1>());
  }
}

template void run_op(Op, float*, const std::array<const float*, 3>&);
template void run_op(Op, double*, const std::array<const double*, 3>&);
template void run_dense(const Dense<float>&, std::span<const float* const>, std::span<const double* const>,
                        std::span<float* const>);
template void run_dense(const Dense<double>&, std::span<const double* const>, std::span<const double* const>,
                        std::span<double* const>);

}  // namespace rulegen::importer
