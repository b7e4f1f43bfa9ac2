#include "evidence.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace rulegen::importer {
namespace {

/// The share of the rows that do not have the commonest label.
double minority_share(const LabelledAnswers& rows) {
  std::vector<double> counts(rows.label_names.size());
  for (const ClassId label : rows.labels) ++counts[label];
  return 1 - std::ranges::max(counts) / static_cast<double>(rows.labels.size());
}

/// The probability of all classes but the row's answer.
double doubt_at(const LabelledAnswers& rows, std::size_t row) {
  double doubt = 0;
  for (std::size_t output = 0; output < rows.outputs(); ++output) {
    if (static_cast<ClassId>(output) != rows.answers[row]) doubt += rows.probability(row, output);
  }
  return doubt;
}

/// A regressor that was fitted to the labels 0 and 1 is nearer to them as it is than after a sigmoid.
bool fits_better_as_number(const LabelledAnswers& rows, ClassId second) {
  double as_number = 0;
  double as_logit = 0;
  for (std::size_t row = 0; row < rows.labels.size(); ++row) {
    const double truth = rows.labels[row] == second ? 1 : 0;
    const double probability = rows.probability(row, 1);
    as_number += std::pow(std::log(probability / (1 - probability)) - truth, 2);
    as_logit += std::pow(probability - truth, 2);
  }
  return as_number < as_logit;
}

bool behaves_as_logit(const LabelledAnswers& rows) {
  const Separation separation = separations(rows, 1)[1];
  // The labels of a small table cannot reach three standard errors.
  if (std::abs(separation.z) < 3 && std::abs(separation.auc - 0.5) < 0.2) return false;
  if (fits_better_as_number(rows, separation.z > 0 ? 1 : 0)) return false;
  if (!rows.one_answer()) return true;
  // A price or a rating has one sign too, but its sigmoid is unlikely to match the share of the rarer label.
  double expected = 0;
  for (std::size_t row = 0; row < rows.answers.size(); ++row) expected += doubt_at(rows, row);
  const double ratio = expected / static_cast<double>(rows.answers.size()) / minority_share(rows);
  return ratio > 1.0 / 3 && ratio < 3;
}

}  // namespace

LabelColumn::LabelColumn(const Column& column) {
  std::map<std::string, ClassId> known;
  for (RowIndex row = 0; row < column.size(); ++row) {
    if (column.missing(row)) continue;
    const auto [entry, is_new] = known.emplace(column.text(row), names.size());
    if (is_new) names.push_back(entry->first);
    rows.push_back(row);
    ids.push_back(entry->second);
  }
}

bool LabelledAnswers::one_answer() const {
  return answers.size() > 1 && std::ranges::count(answers, answers[0]) == std::ssize(answers);
}

std::vector<Separation> separations(const LabelledAnswers& rows, std::size_t output) {
  std::vector<std::pair<float, ClassId>> sorted(rows.labels.size());
  for (std::size_t row = 0; row < sorted.size(); ++row) sorted[row] = {rows.probability(row, output), rows.labels[row]};
  std::ranges::sort(sorted);
  std::vector<double> counts(rows.label_names.size());
  std::vector<double> rank_sums(counts.size());
  for (std::size_t begin = 0, end = 0; begin < sorted.size(); begin = end) {
    while (end < sorted.size() && sorted[end].first == sorted[begin].first) ++end;
    for (std::size_t i = begin; i < end; ++i) {
      ++counts[sorted[i].second];
      rank_sums[sorted[i].second] += static_cast<double>(begin + end + 1) / 2;
    }
  }
  // The Mann-Whitney statistic.
  std::vector<Separation> found(counts.size());
  const auto total = static_cast<double>(sorted.size());
  for (std::size_t label = 0; label < counts.size(); ++label) {
    const double pairs = counts[label] * (total - counts[label]);
    if (pairs == 0) continue;
    const double auc = (rank_sums[label] - counts[label] * (counts[label] + 1) / 2) / pairs;
    found[label] = {auc, (auc - 0.5) / std::sqrt((total + 1) / (12 * pairs))};
  }
  return found;
}

bool probabilities_vary(const LabelledAnswers& rows) {
  if (rows.probabilities.empty()) return false;
  double least = 1;
  double most = 0;
  for (std::size_t row = 0; row < rows.answers.size(); ++row) {
    least = std::min(least, doubt_at(rows, row));
    most = std::max(most, doubt_at(rows, row));
  }
  // A calibrated model gives some row at least the share of the rare classes. This allows for a hundredth of it.
  const double share = rows.labels.empty() ? 0 : minority_share(rows);
  return most >= (share > 0 ? share / 100 : 1e-4) && most > 1.01 * least;
}

bool labels_show_classes(OutputKind kind, std::size_t outputs, const LabelledAnswers& rows) {
  if (rows.labels.empty() || rows.label_names.size() != outputs) return false;
  if (kind == OutputKind::logit_or_number) return !rows.probabilities.empty() && behaves_as_logit(rows);
  if (kind == OutputKind::logits_or_numbers) return true;
  // Two values could as well be those of one label among several.
  return kind == OutputKind::classes_or_multi_label && outputs > 2;
}

}  // namespace rulegen::importer
