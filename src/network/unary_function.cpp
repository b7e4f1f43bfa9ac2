#include "unary_function.hpp"

#include <algorithm>
#include <set>

#include "kernels.hpp"

namespace rulegen::importer {
namespace {

constexpr std::size_t most_steps = 256;

double result_of(const Action& action, const std::array<double, 3>& operands) {
  if (const auto* op = std::get_if<Op>(&action)) return fold_op(*op, operands);
  if (const auto* map = std::get_if<Lookup>(&action)) return (**map)(operands[0]);
  if (const auto* test = std::get_if<Indicator>(&action)) return operands[0] == test->key ? test->on : test->off;
  return operands[0];
}

}  // namespace

bool is_elementwise(const Step& step) {
  const Action& action = step.action;
  return std::holds_alternative<Op>(action) || std::holds_alternative<Convert>(action) ||
         std::holds_alternative<Lookup>(action) || std::holds_alternative<Indicator>(action);
}

std::optional<UnaryFunction> UnaryFunction::between(Builder& builder, Cell from, Cell to) {
  if (from.constant() || to.constant()) return std::nullopt;
  std::set<Variable> variables{from.variable()};  // A step's operands are older than its result, so this is in order.
  for (std::vector<Cell> waiting{to}; !waiting.empty();) {
    const Cell cell = waiting.back();
    waiting.pop_back();
    if (cell.constant() || !variables.insert(cell.variable()).second) continue;
    builder.charge(8);
    const Step& step = builder.step_that_makes(cell);
    if (!is_elementwise(step) || variables.size() > most_steps) return std::nullopt;
    waiting.insert(waiting.end(), step.operands.begin(), step.operands.end());
  }
  const std::vector<Variable> in_order(variables.begin(), variables.end());
  UnaryFunction function;
  function.argument_precision_ = builder.precision_of(from.variable());
  for (const Variable variable : std::span(in_order).subspan(1)) {
    for (Cell& operand : function.steps_.emplace_back(builder.step_that_makes(Cell::of(variable))).operands) {
      if (operand.constant()) continue;
      operand = Cell::of(std::ranges::lower_bound(in_order, operand.variable()) - in_order.begin());
    }
  }
  return function;
}

double UnaryFunction::operator()(double argument) const {
  std::array<double, most_steps + 1> values;
  std::size_t last = 0;
  values[0] = rounded(argument, argument_precision_);
  for (const Step& step : steps_) {
    std::array<double, 3> operands{};
    std::ranges::transform(step.operands, operands.begin(),
                           [&](Cell cell) { return cell.constant() ? cell.number() : values[cell.variable()]; });
    values[++last] = rounded(result_of(step.action, operands), step.precision);
  }
  return values[last];
}

}  // namespace rulegen::importer
