#pragma once

#include <span>
#include <string>
#include <vector>

#include "output_kind.hpp"
#include "rulegen/data/table.hpp"

// What a table's rows show about a network that its file leaves open.
namespace rulegen::importer {

/// A network's answers for some rows, beside their labels.
struct LabelledAnswers {
  std::span<const ClassId> answers;
  std::span<const ClassId> labels;  ///< Empty when there are none.
  std::span<const std::string> label_names;
  std::span<const float> probabilities;  ///< Row after row; empty when they were not kept.

  std::size_t outputs() const { return probabilities.size() / answers.size(); }
  float probability(std::size_t row, std::size_t output) const { return probabilities[row * outputs() + output]; }
  /// Whether there are several rows, and all have the same answer.
  bool one_answer() const;
};

/// The cells of a column that are not missing, as labels.
struct LabelColumn {
  LabelColumn() = default;
  explicit LabelColumn(const Column& column);

  std::vector<RowIndex> rows;
  std::vector<ClassId> ids;
  std::vector<std::string> names;
};

/// How well one output's probability tells the rows with some label from the others.
struct Separation {
  double auc = 0.5;
  double z = 0;  ///< How many standard errors that lies above chance.
};

/// For each label in turn.
std::vector<Separation> separations(const LabelledAnswers& rows, std::size_t output);

/// For rows with one answer: whether the probabilities still differ as those of a working model of a rare class do. A
/// network that lacks its scaler is instead certain of every row, or gives all the same probabilities.
bool probabilities_vary(const LabelledAnswers& rows);

/// For a graph that leaves it open: whether the labels show that it predicts one of `outputs` classes for each row.
bool labels_show_classes(OutputKind kind, std::size_t outputs, const LabelledAnswers& rows);

}  // namespace rulegen::importer
