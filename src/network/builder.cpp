#include "builder.hpp"

#include <algorithm>

#include "kernels.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

bool changes_nothing(Op op, Cell right) {
  if (op == Op::add || op == Op::subtract) return right == Cell(0);
  return (op == Op::multiply || op == Op::divide || op == Op::power) && right == Cell(1);
}

bool commutes(Op op) { return op == Op::add || op == Op::multiply || op == Op::minimum || op == Op::maximum; }

/// The result when each variable among the operands is `number`.
double fold_with(Op op, std::span<const Cell> operands, double number) {
  std::array<double, 3> numbers{};
  for (std::size_t i = 0; i < operands.size(); ++i) numbers[i] = operands[i].constant() ? operands[i].number() : number;
  return fold_op(op, numbers);
}

}  // namespace

void Builder::charge(std::size_t units) {
  if (units > budget_) throw InputError("its tensors are absurdly large for the size of the file");
  budget_ -= units;
}

Cell Builder::load(std::size_t column, Precision precision) {
  const Cell cell = add_step(Load{column}, precision, {});
  variables_.back().column = column;
  return cell;
}

Cell Builder::operator()(Op op, Cell a, Cell b, Cell c) {
  charge(1);
  if (commutes(op) && a.constant()) std::swap(a, b);
  if (changes_nothing(op, b)) return a;
  if (op == Op::select && a.constant()) return a.number() != 0 ? b : c;
  std::array all{a, b, c};
  const std::span operands(all.data(), operand_count(op));
  if (std::ranges::all_of(operands, &Cell::constant)) return fold_with(op, operands, 0);
  if (const auto folded = apply_to_indicator(op, operands)) return *folded;

  const Precision precision = highest_precision(operands);
  for (Cell& operand : operands) operand = convert(operand, precision);
  return add_step(op, precision, {operands.begin(), operands.end()});
}

std::vector<Cell> Builder::operator()(LineOp op, std::span<const Cell> line) {
  charge(4 * line.size());
  const auto variable = std::ranges::find(line, false, &Cell::constant);
  if (variable == line.end()) {
    std::vector<double> numbers(line.size());
    std::ranges::transform(line, numbers.begin(), &Cell::number);
    numbers = fold_line_op(op, numbers);
    return {numbers.begin(), numbers.end()};
  }
  const Precision precision = highest_precision(line);
  std::vector<Cell> operands(line.begin(), line.end());
  for (Cell& operand : operands) operand = as_variable(operand, *variable, precision);
  add_step(op, precision, std::move(operands), result_count(op, line.size()));
  return last_results();
}

std::vector<Cell> Builder::forest(Action forest, Precision precision, std::vector<Cell> inputs, std::size_t targets) {
  add_step(std::move(forest), precision, std::move(inputs), targets);
  return last_results();
}

std::vector<Cell> Builder::last_results() const {
  std::vector<Cell> cells(steps_.back().results.size());
  std::ranges::transform(steps_.back().results, cells.begin(), Cell::of);
  return cells;
}

Precision Builder::highest_precision(std::span<const Cell> cells) const {
  const auto is_full = [&](Cell cell) { return !cell.constant() && precision_of(cell.variable()) == Precision::full; };
  return std::ranges::any_of(cells, is_full) ? Precision::full : Precision::single;
}

// Arithmetic on one column of a one-hot encoding still has only two values, so its result is an indicator too. The next
// layer can then look the whole encoding up in a table.
std::optional<Cell> Builder::apply_to_indicator(Op op, std::span<const Cell> operands) {
  const Cell variable = *std::ranges::find(operands, false, &Cell::constant);
  const auto* test = made_by<Indicator>(variable);
  const bool alone = std::ranges::all_of(operands, [&](Cell cell) { return cell.constant() || cell == variable; });
  if (test == nullptr || !alone) return std::nullopt;
  const Indicator folded{test->key, fold_with(op, operands, test->off), fold_with(op, operands, test->on)};
  return indicator(first_operand(variable), folded, precision_of(variable.variable()));
}

Cell Builder::convert(Cell cell, Precision precision) {
  if (cell.constant()) return rounded(cell.number(), precision);
  if (precision_of(cell.variable()) == precision) return cell;
  if (const auto* test = made_by<Indicator>(cell)) return indicator(first_operand(cell), *test, precision);
  if (precision == Precision::single && made_by<Convert>(cell) != nullptr) return first_operand(cell);
  return add_step(Convert{}, precision, {cell});
}

Cell Builder::indicator(Cell cell, Indicator test, Precision precision) {
  test.off = rounded(test.off, precision);
  test.on = rounded(test.on, precision);
  if (cell.constant()) return cell.number() == test.key ? test.on : test.off;
  return add_step(test, precision, {convert(cell, Precision::full)});
}

Cell Builder::lookup(Cell cell, const Lookup& map, Precision precision) {
  if (cell.constant()) return (*map)(cell.number());
  if (const auto* inner = made_by<Lookup>(cell); inner != nullptr && precision_of(cell.variable()) == Precision::full) {
    charge(8 * (*inner)->cases().size());
    return add_step(std::make_shared<const NumberMap>((*inner)->then(*map)), precision, {first_operand(cell)});
  }
  return add_step(map, precision, {convert(cell, Precision::full)});
}

Cell Builder::as_variable(Cell cell, Cell any, Precision precision) {
  return cell.constant() ? indicator(any, {0, cell.number(), cell.number()}, precision) : convert(cell, precision);
}

std::optional<std::size_t> Builder::column_of(Cell cell) const {
  return cell.constant() ? std::nullopt : variables_[cell.variable()].column;
}

bool Builder::is_result_of(Op op, Cell cell) const {
  while (made_by<Convert>(cell) != nullptr) cell = first_operand(cell);
  const auto* made = made_by<Op>(cell);
  return made != nullptr && *made == op;
}

std::vector<bool> Builder::steps_needed_by(std::span<const Cell> outputs) const {
  std::vector<bool> needed(steps_.size());
  const auto need = [&](Cell cell) {
    if (!cell.constant()) needed[step_of(cell.variable())] = true;
  };
  std::ranges::for_each(outputs, need);
  for (std::size_t step = steps_.size(); step-- > 0;) {
    if (needed[step]) std::ranges::for_each(steps_[step].operands, need);
  }
  return needed;
}

Cell Builder::add_step(Action action, Precision precision, std::vector<Cell> operands, std::size_t results) {
  charge(24 + operands.size() + 8 * results);
  const auto first = std::ranges::find(operands, false, &Cell::constant);
  std::optional<std::size_t> column = first == operands.end() ? std::nullopt : column_of(*first);
  if (std::ranges::any_of(operands, [&](Cell cell) { return !cell.constant() && column_of(cell) != column; })) {
    column.reset();
  }
  Step step{std::move(action), precision, std::move(operands), {}};
  for (std::size_t i = 0; i < results; ++i) {
    step.results.push_back(variables_.size());
    variables_.push_back({steps_.size(), column});
  }
  return Cell::of(steps_.emplace_back(std::move(step)).results[0]);
}

}  // namespace rulegen::importer
