#include "kernels.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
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
    case Op::remainder: return each([](Real a, Real b, Real) { return std::fmod(a, b); });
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

template <int Rows, class Real>
void softmax_rows(std::span<const Real* const> operands, std::span<Real* const> results) {
  using In = Eigen::Map<const Lanes<Real, Rows>>;
  using Out = Eigen::Map<Lanes<Real, Rows>>;
  Lanes<Real, Rows> largest = In(operands[0]);
  for (const Real* operand : operands.subspan(1)) largest = largest.max(In(operand));
  Lanes<Real, Rows> total = Lanes<Real, Rows>::Zero();
  for (std::size_t i = 0; i < operands.size(); ++i) total += Out(results[i]) = (In(operands[i]) - largest).exp();
  total = total.inverse();
  for (Real* result : results) Out{result} *= total;
}

template <int Rows, bool Last, class Real>
void arg_max_rows(std::span<const Real* const> operands, Real* result) {
  Lanes<Real, Rows> largest = Eigen::Map<const Lanes<Real, Rows>>(operands[0]);
  Lanes<Real, Rows> position = Lanes<Real, Rows>::Zero();
  Lanes<Real, Rows> new_lead;
  for (std::size_t i = 1; i < operands.size(); ++i) {
    each_row<Rows, Real>(
        new_lead.data(), {operands[i], largest.data(), largest.data()},
        [here = static_cast<Real>(i)](Real a, Real b, Real) { return (Last ? a >= b : a > b) ? here : 0; });
    position = position.max(new_lead);
    largest = largest.max(Eigen::Map<const Lanes<Real, Rows>>(operands[i]));
  }
  std::copy_n(position.data(), Rows, result);
}

template <int Rows, class Real>
void run_line(LineOp op, std::span<const Real* const> operands, std::span<Real* const> results) {
  if (op == LineOp::softmax) softmax_rows<Rows>(operands, results);
  if (op == LineOp::arg_max) arg_max_rows<Rows, false>(operands, results[0]);
  if (op == LineOp::last_arg_max) arg_max_rows<Rows, true>(operands, results[0]);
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
void run_line_op(LineOp op, std::span<const Real* const> operands, std::span<Real* const> results) {
  run_line<block_rows>(op, operands, results);
}

std::vector<double> fold_line_op(LineOp op, std::span<const double> operands) {
  std::vector<double> results(result_count(op, operands.size()));
  std::vector<const double*> from(operands.size());
  std::vector<double*> to(results.size());
  std::iota(from.begin(), from.end(), operands.data());
  std::iota(to.begin(), to.end(), results.data());
  run_line<1, double>(op, from, to);
  return results;
}

template void run_op(Op, float*, const std::array<const float*, 3>&);
template void run_line_op(LineOp, std::span<const float* const>, std::span<float* const>);
template void run_op(Op, double*, const std::array<const double*, 3>&);
template void run_line_op(LineOp, std::span<const double* const>, std::span<double* const>);

}  // namespace rulegen::importer
