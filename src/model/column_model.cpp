#include "rulegen/model/column_model.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen {
namespace {

/// The one of two labels whose rows have the higher scores.
ClassId class_of_high_scores(const Dataset& data) {
  std::array<double, 2> sums{}, rows{};
  for (std::size_t row = 0; row < data.labels.size(); ++row)
    sums[data.labels[row]] += data.scores[row], ++rows[data.labels[row]];
  return sums[1] * rows[0] >= sums[0] * rows[1] ? 1 : 0;
}

}  // namespace

ColumnModel::ColumnModel(std::string column, const Dataset& training, const Decision& asked)
    : column_(std::move(column)) {
  if (training.scores.empty()) {
    // Answers with names of their own, such as accept and decline beside good and bad, have only those classes.
    std::vector<bool> answered(training.classes.size());
    for (const ClassId answer : training.answers) answered[answer] = true;
    const bool own_names = !training.labels.empty() &&
                           std::ranges::none_of(training.labels, [&](ClassId label) { return answered[label]; });
    for (const ClassId label : training.labels) answered[label] = !own_names;
    for (std::size_t i = 0; i < training.classes.size(); ++i) {
      const bool kept = answered[i] || !own_names ||
                        std::ranges::find(training.labels, static_cast<ClassId>(i)) == training.labels.end();
      own_classes_.push_back(kept ? static_cast<ClassId>(classes_.size()) : -1);
      if (kept) classes_.push_back(training.classes[i]);
    }
    return;
  }
  if (!std::ranges::all_of(training.scores, [](double score) { return score >= 0 && score <= 1; })) return;
  if (training.classes.size() == 2) {
    classes_ = training.classes;
    scored_class_ = class_of_high_scores(training);
  } else if (asked.threshold || !asked.class_name.empty()) {
    const std::string name = asked.class_name.empty() ? "flagged" : asked.class_name;
    classes_ = {"not " + name, name};
    scored_class_ = 1;
  }
}

Answers ColumnModel::answer(const Table& /*table*/) const {
  throw std::logic_error("a column of answers cannot be queried");
}

Answers ColumnModel::answer_rows(const Dataset& rows) const {
  if (scored_class_) return answers_of_scores(rows.scores, *scored_class_);
  Answers answers{.numbers = rows.scores};
  for (const ClassId answer : rows.answers) {
    answers.classes.push_back(own_classes_[answer]);
    if (answers.classes.back() >= 0) continue;
    throw InputError("{}: column '{}' has '{}', which the training rows have only as a label", rows.features.source,
                     printable(column_), printable(rows.classes[answer]));
  }
  return answers;
}

Answers answers_of_scores(std::span<const double> scores, ClassId scored_class) {
  Answers answers{std::vector<ClassId>(scores.size()), std::vector<float>(2 * scores.size())};
  for (std::size_t row = 0; row < scores.size(); ++row) {
    answers.classes[row] = scores[row] >= 0.5 ? scored_class : 1 - scored_class;
    answers.probabilities[2 * row + scored_class] = static_cast<float>(scores[row]);
    answers.probabilities[2 * row + 1 - scored_class] = static_cast<float>(1 - scores[row]);
  }
  return answers;
}

}  // namespace rulegen
