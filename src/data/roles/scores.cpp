#include "roles/scores.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "roles/classes.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

constexpr std::size_t enough_rows = 50'000;

/// A score, and whether the row has the column's first value.
using Outcomes = std::vector<std::pair<double, bool>>;

/// Compares the rows that have `value` with the sum of the scores, in each fifth of the sorted rows.
bool is_calibrated(const Outcomes& sorted, bool value) {
  constexpr std::size_t bins = 5;
  constexpr double usual_miscalibration = 0.15;
  std::array<double, bins> hits{};
  for (std::size_t bin = 0; bin < bins; ++bin) {
    const std::size_t begin = bin * sorted.size() / bins;
    const std::size_t end = (bin + 1) * sorted.size() / bins;
    double expected = 0;
    double variance = 0;
    for (const auto& [score, first] : std::span(sorted).subspan(begin, end - begin)) {
      hits.at(bin) += first == value ? 1 : 0;
      expected += score;
      variance += score * (1 - score);
    }
    if (std::abs(hits.at(bin) - expected) > 1 + 3 * std::sqrt(variance) + usual_miscalibration * variance) return false;
  }
  return hits.back() > hits.front() + 2 * std::sqrt(hits.back() + hits.front());
}

/// Estimates lie near their label and vary less than it does. They vary more than an input that they are a sum of.
bool is_estimated_by(const Column& column, const Column& scores) {
  constexpr double least_r_squared = 0.2;
  constexpr double most_variance = 1.05;
  std::vector<std::pair<double, double>> pairs;
  double mean = 0;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / enough_rows) {
    if (column.missing(row) || scores.missing(row)) continue;
    pairs.emplace_back(column.numbers[row], scores.numbers[row]);
    mean += (column.numbers[row] - mean) / static_cast<double>(pairs.size());
  }
  double of_column = 0;
  double of_scores = 0;
  double of_errors = 0;
  for (const auto& [value, score] : pairs) {
    of_column += std::pow(value - mean, 2);
    of_scores += std::pow(score - mean, 2);
    of_errors += std::pow(value - score, 2);
  }
  return of_errors < (1 - least_r_squared) * of_column && of_scores <= most_variance * of_column;
}

}  // namespace

NumberProfile number_profile(const RawColumn& raw, const ColumnSettings& settings, const ColumnReading& reading) {
  constexpr std::size_t enough = 2000;  // More than there may be classes.
  if (settings.holds_codes()) return {};
  std::set<double> values;
  std::size_t cells = raw.cells.size();
  bool like_codes = false;
  for (const Dictionary::Entry& entry : raw.texts.entries()) {
    if (values.size() > enough) break;
    if (reading.missing.among_numbers(entry.text)) {
      cells -= entry.count;
    } else if (const auto number = read_number(entry.text, raw.style)) {
      values.insert(*number);
      like_codes = like_codes || may_be_code(entry.text);
    } else {
      return {};
    }
  }
  for (const double cell : raw.cells) {
    if (values.size() > enough) break;
    if (!std::isnan(cell) && std::ranges::count(reading.missing.numbers(), cell) == 0) values.insert(cell);
  }
  if (values.empty()) return {};
  const bool whole = std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
  const bool many = values.size() > enough || is_continuous({values.begin(), values.end()}, cells);
  const NumberKind kind = settings.numeric || (many && !(whole && like_codes)) ? NumberKind::amounts
                          : values.size() > 2                                  ? NumberKind::few_values
                                                                               : NumberKind::two_values;
  return {kind, !whole && *values.begin() >= 0 && *values.rbegin() <= 1};
}

bool is_predicted_by(const Column& column, const Column& scores) {
  if (std::ranges::any_of(scores.numbers, [](double score) { return score < 0 || score > 1; }))
    return column.numeric() && is_estimated_by(column, scores);
  Outcomes outcomes;
  std::vector<double> values;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / enough_rows) {
    if (column.missing(row) || scores.missing(row)) continue;
    const double value = column.numeric() ? column.numbers[row] : column.codes[row];
    if (std::ranges::count(values, value) == 0) values.push_back(value);
    if (values.size() > 2) return false;
    outcomes.emplace_back(scores.numbers[row], value == values[0]);
  }
  std::ranges::stable_sort(outcomes, {}, &Outcomes::value_type::first);
  return values.size() == 2 && (is_calibrated(outcomes, true) || is_calibrated(outcomes, false));
}

}  // namespace rulegen::reading
