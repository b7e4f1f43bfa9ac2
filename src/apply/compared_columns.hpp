#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "class_cells.hpp"
#include "rulegen/rules/rule_file.hpp"
#include "rulegen/rules/score.hpp"

/// The columns of labels and of answers that `evaluate` compares rules with. What a column holds is settled on its
/// first rows, and by the rules' decision.
namespace rulegen {

/// Rows with what the rules are compared with, as in `Reference`. Any list may be empty.
struct EvaluationChunk {
  Table table;
  std::vector<double> weights;
  std::vector<ClassId> answers, labels, of_interest;
  std::vector<double> answer_numbers, label_numbers, probabilities;
  std::vector<std::string> groups;  ///< The cells of `--by`.

  Reference reference(Extent usual) const;
  /// Without the probabilities and the groups.
  EvaluationChunk select(std::span<const RowIndex> rows) const;
};

/// What both columns, and a network, are read by.
struct Comparison {
  const RuleFile& rules;
  Decision decision;
  std::string class_of_interest;     ///< Empty when there is none.
  std::vector<std::string> classes;  ///< The rules', then others as they turn up.
  Layout spellings;                  ///< The training table's, with what the settings add.

  /// Fills in the chunk's answers from what a model with these classes said.
  void decide(const Answers& said, std::span<const std::string> model_classes, EvaluationChunk& chunk);
  /// The same from a column in which NaN is a missing cell. It holds the probability of `model_classes[scored]`, or
  /// without classes, numbers.
  void decide_cells(const std::vector<double>& cells, std::span<const std::string> model_classes, ClassId scored,
                    EvaluationChunk& chunk);
};

/// Reads a column of amounts, as the training table spelt them.
class NumberCells {
 public:
  NumberCells(std::string column, const Layout& spellings);

  /// Whether each cell is a number or is missing.
  bool fits(std::span<const std::string> cells, const TableStream& stream) const;
  /// NaN for a missing cell. Throws InputError for any other that is no number.
  std::vector<double> read(std::span<const std::string> cells, const TableStream& stream, const std::string& source);
  std::uint64_t missing_rows() const { return missing_rows_; }

 private:
  std::optional<double> number(const std::string& cell) const;

  std::string column_;
  char decimal_;
  std::vector<double> missing_codes_;  ///< Such as -999.
  std::uint64_t rows_ = 0;
  std::uint64_t missing_rows_ = 0;
};

/// One of the two columns, with the reader that its first rows called for.
struct ComparedColumn {
  std::string name;
  std::optional<ClassCells> classes;
  std::optional<NumberCells> numbers;
  bool holds_outcomes = true;  ///< Whether its classes are of the same kind as the rules'.

  std::uint64_t missing_rows() const;
};

/// `data.answers`: a model's outcomes, or the scores or numbers that the decision turns into outcomes.
class AnswerColumn : public ComparedColumn {
 public:
  explicit AnswerColumn(std::string column) : ComparedColumn{std::move(column)} {}
  void read(std::span<const std::string> cells, const TableStream& stream, Comparison& by, EvaluationChunk& chunk);

 private:
  void settle(std::span<const std::string> cells, const TableStream& stream, const Comparison& by, const Table& rows);

  std::vector<std::string> scored_classes_;  ///< For probabilities: two, of which they are of `scored_`.
  ClassId scored_ = 1;
};

/// Classes, which are paired with the outcomes as the decision says, or amounts. Beside bands or a probability, classes
/// only say which rows are of the class of interest.
class LabelColumn : public ComparedColumn {
 public:
  explicit LabelColumn(std::string column) : ComparedColumn{std::move(column)} {}
  void read(std::span<const std::string> cells, const TableStream& stream, Comparison& by, EvaluationChunk& chunk);
  /// Whether a column that nothing names looks like the labels.
  bool is_likely(std::span<const std::string> cells, const TableStream& stream, const Comparison& by) const;

 private:
  void settle(std::span<const std::string> cells, const TableStream& stream, const Comparison& by);

  std::vector<std::string> own_classes_;  ///< When the labels are not outcomes.
  std::optional<ClassId> of_interest_;
};

}  // namespace rulegen
