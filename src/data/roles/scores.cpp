#include "roles/scores.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "roles/classes.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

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

}  // namespace

bool holds_scores(const RawColumn& raw, const ColumnSettings& settings, const ColumnReading& reading) {
  constexpr std::size_t enough = 2000;  // More than there may be classes.
  if (settings.holds_codes()) return false;
  std::set<double> values;
  std::size_t cells = raw.cells.size();
  for (const Dictionary::Entry& entry : raw.texts.entries()) {
    if (reading.missing.among_numbers(entry.text)) {
      cells -= entry.count;
    } else if (const auto number = read_number(entry.text, raw.style)) {
      values.insert(*number);
    } else {
      return false;
    }
    if (values.size() > enough) return true;
  }
  for (const double cell : raw.cells) {
    if (!std::isnan(cell) && std::ranges::count(reading.missing.numbers(), cell) == 0) values.insert(cell);
    if (values.size() > enough) return true;
  }
  if (values.empty()) return false;
  const bool probabilities = *values.begin() >= 0 && *values.rbegin() <= 1 &&
                             std::ranges::any_of(values, [](double value) { return value > 0 && value < 1; });
  return settings.numeric || probabilities || is_continuous({values.begin(), values.end()}, cells);
}

bool is_predicted_by(const Column& column, const Column& scores) {
  constexpr std::size_t enough_rows = 50'000;
  Outcomes outcomes;
  std::vector<double> values;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / enough_rows) {
    if (column.missing(row) || scores.missing(row)) continue;
    const double value = column.numeric() ? column.numbers[row] : column.codes[row];
    if (std::ranges::count(values, value) == 0) values.push_back(value);
    if (values.size() > 2 || scores.numbers[row] < 0 || scores.numbers[row] > 1) return false;
    outcomes.emplace_back(scores.numbers[row], value == values[0]);
  }
  std::ranges::stable_sort(outcomes, {}, &Outcomes::value_type::first);
  return values.size() == 2 && (is_calibrated(outcomes, true) || is_calibrated(outcomes, false));
}

}  // namespace rulegen::reading
