#include "executor.hpp"

#include <functional>
#include <type_traits>

namespace rulegen::importer {
namespace {

template <class From, class To, class Function = std::identity>
void map_block(const From* __restrict from, To* __restrict to, const Function& function = {}) {
  for (std::size_t row = 0; row < block_rows; ++row) to[row] = static_cast<To>(function(from[row]));
}

}  // namespace

Executor::Executor(const Program& program) : program_(program) {
  memory<float>().buffers.resize(program.single_buffers);
  memory<double>().buffers.resize(program.full_buffers);
}

void Executor::run(const Source& source) {
  for (const Step& step : program_.steps) {
    if (step.precision == Precision::single) {
      run_step<float>(step, source);
    } else {
      run_step<double>(step, source);
    }
  }
}

template <class Real>
void Executor::run_step(const Step& step, const Source& source) {
  using Other = std::conditional_t<std::is_same_v<Real, float>, double, float>;
  if (const auto* op = std::get_if<Op>(&step.action)) return apply<Real>(*op, step);
  if (const auto* layer = std::get_if<DenseLayer<Real>>(&step.action)) return apply(**layer, step);
  if (const auto* forest = std::get_if<ForestStep<Real>>(&step.action)) {
    return run_forest(**forest, operand_buffers<Real>(step.operands), result_buffers<Real>(step));
  }
  if (const auto* op = std::get_if<LineOp>(&step.action)) {
    return run_line_op(*op, operand_buffers<Real>(step.operands), result_buffers<Real>(step));
  }

  Real* const result = buffer<Real>(step.results[0]);
  if (const auto* load = std::get_if<Load>(&step.action)) {
    return map_block(source(load->column, memory<double>().spare[0]), result);
  }
  const Variable operand = step.operands[0].variable();
  if (const auto* lookup = std::get_if<Lookup>(&step.action)) {
    map_block(buffer<double>(operand), result, **lookup);
  } else if (const auto* indicator = std::get_if<Indicator>(&step.action)) {
    map_block(buffer<double>(operand), result, [is = *indicator](double x) { return x == is.key ? is.on : is.off; });
  } else {
    map_block(buffer<Other>(operand), result);
  }
}

template <class Real>
void Executor::apply(Op op, const Step& step) {
  auto& spare = memory<Real>().spare;
  std::array<const Real*, 3> operands{spare[0].data(), spare[1].data(), spare[2].data()};
  for (std::size_t i = 0; i < step.operands.size(); ++i) {
    const Cell operand = step.operands[i];
    if (operand.constant()) {
      spare[i].fill(static_cast<Real>(operand.number()));
    } else {
      operands[i] = buffer<Real>(operand.variable());
    }
  }
  run_op(op, buffer<Real>(step.results[0]), operands);
}

template <class Real>
void Executor::apply(const Dense<Real>& layer, const Step& step) {
  const std::span operands(step.operands);
  const auto results = result_buffers<Real>(step);
  if (!layer.tables.empty()) sum_tables(layer, operand_buffers<double>(operands.first(layer.tables.size())), results);
  const auto inputs = operand_buffers<Real>(operands.subspan(layer.continues ? results.size() : layer.tables.size()));
  run_dense(layer, inputs, results);
}

template <class Real>
std::span<const Real* const> Executor::operand_buffers(std::span<const Cell> operands) {
  auto& buffers = memory<Real>().operands;
  buffers.resize(operands.size());
  for (std::size_t i = 0; i < buffers.size(); ++i) buffers[i] = buffer<Real>(operands[i].variable());
  return buffers;
}

template <class Real>
std::span<Real* const> Executor::result_buffers(const Step& step) {
  auto& buffers = memory<Real>().results;
  buffers.resize(step.results.size());
  for (std::size_t i = 0; i < buffers.size(); ++i) buffers[i] = buffer<Real>(step.results[i]);
  return buffers;
}

}  // namespace rulegen::importer
