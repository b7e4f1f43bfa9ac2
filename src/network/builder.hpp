#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "program.hpp"

namespace rulegen::importer {

/// Records the arithmetic that the operators ask for, as the steps of a Program. An operator works on single cells and
/// need not know which are weights and which come from the table: work on constants is done at once, and only the rest
/// becomes a step. Each step comes after those that make its operands, so the steps also show how any cell is computed.
class Builder {
 public:
  /// `budget` bounds the time and the memory of an import, in units of about one cell.
  explicit Builder(std::size_t budget) : budget_(budget) {}
  /// Throws InputError when the budget is spent. Call it before the work.
  void charge(std::size_t units);

  Cell load(std::size_t column, Precision precision);
  /// The result of `op`, in the highest precision among the operands that are variables.
  Cell operator()(Op op, Cell a, Cell b = {}, Cell c = {});
  /// The results of `op` on all the cells of `line`, of which there is at least one.
  std::vector<Cell> operator()(LineOp op, std::span<const Cell> line);
  Cell convert(Cell cell, Precision precision);
  Cell indicator(Cell cell, Indicator test, Precision precision);
  Cell lookup(Cell cell, const Lookup& map, Precision precision);
  /// A variable that equals `cell` in every row. To fill a buffer with a constant takes a step, and every step needs an
  /// operand, so `any` is some variable whose value is ignored.
  Cell as_variable(Cell cell, Cell any, Precision precision);

  using Weight = std::function<double(std::size_t input, std::size_t unit)>;
  /// Each unit's weighted sum. The indicators of one operand become one table, so their number costs no time.
  std::vector<Cell> dense(std::span<const Cell> inputs, std::size_t units, const Weight& weight, Precision precision);

  /// The results of a ForestStep, whose `inputs` are variables in its precision.
  std::vector<Cell> forest(Action forest, Precision precision, std::vector<Cell> inputs, std::size_t targets);

  const std::vector<Step>& steps() const { return steps_; }
  std::size_t variable_count() const { return variables_.size(); }
  std::size_t step_of(Variable variable) const { return variables_[variable].step; }
  Precision precision_of(Variable variable) const { return steps_[step_of(variable)].precision; }
  /// The column that `cell` depends on, if it is only one.
  std::optional<std::size_t> column_of(Cell cell) const;
  /// The action that makes `cell`, if it is of this kind.
  template <class Kind>
  const Kind* made_by(Cell cell) const {
    return cell.constant() ? nullptr : std::get_if<Kind>(&steps_[step_of(cell.variable())].action);
  }
  /// Whether `op` makes `cell`, perhaps in another precision.
  bool is_result_of(Op op, Cell cell) const;
  const Step& step_that_makes(Cell variable) const { return steps_[step_of(variable.variable())]; }
  Cell first_operand(Cell variable) const { return step_that_makes(variable).operands[0]; }
  /// For each step, whether one of `outputs` depends on it.
  std::vector<bool> steps_needed_by(std::span<const Cell> outputs) const;

 private:
  struct Origin {
    std::size_t step;
    std::optional<std::size_t> column;
  };

  /// Returns the first of the step's results.
  Cell add_step(Action action, Precision precision, std::vector<Cell> operands, std::size_t results = 1);
  std::vector<Cell> last_results() const;
  Precision highest_precision(std::span<const Cell> cells) const;
  std::optional<Cell> apply_to_indicator(Op op, std::span<const Cell> operands);
  template <class Real>
  std::vector<Cell> dense_in(std::span<const Cell> inputs, std::size_t units, const Weight& weight);

  std::size_t budget_;
  std::vector<Step> steps_;
  std::vector<Origin> variables_;
};

}  // namespace rulegen::importer
