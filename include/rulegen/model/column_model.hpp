#pragma once

#include "rulegen/model/decision.hpp"
#include "rulegen/model/model.hpp"

namespace rulegen {

/// A model of which only its answers on the table's own rows are known, from `data.answers`. They are classes; or
/// scores from 0 to 1, which are the probability of one of two classes; or any other numbers.
class ColumnModel final : public Model {
 public:
  /// Without labels, scores are probabilities only if `asked` has a cut-off or a class for them.
  ColumnModel(std::string column, const Dataset& training, const Decision& asked);

  const std::vector<std::string>& classes() const override { return classes_; }
  Answers answer(const Table& table) const override;
  Answers answer_rows(const Dataset& rows) const override;
  bool answers_queries() const override { return false; }
  bool has_probabilities() const override { return scored_class_.has_value(); }
  std::pair<std::string, std::string> origin() const override { return {"Answers from column", column_}; }

  /// The class whose probability the scores are, if they are one.
  std::optional<ClassId> scored_class() const { return scored_class_; }

 private:
  std::string column_;
  std::vector<std::string> classes_;
  std::vector<ClassId> own_classes_;  ///< For each class of the dataset, its position among the answers'.
  std::optional<ClassId> scored_class_;
};

/// What a column of probabilities of one class says, as a model of two classes would.
Answers answers_of_scores(std::span<const double> scores, ClassId scored_class);

}  // namespace rulegen
