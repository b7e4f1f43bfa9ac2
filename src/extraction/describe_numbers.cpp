#include <algorithm>
#include <cmath>
#include <numeric>

#include "describe.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

/// Enough to place a plot's points, however long the table.
constexpr std::size_t most_plotted_rows = 100'000;

std::vector<RowIndex> evenly_spaced_rows(std::size_t rows) {
  std::vector<RowIndex> chosen;
  for (std::size_t row = 0; row < rows; row += 1 + rows / most_plotted_rows)
    chosen.push_back(static_cast<RowIndex>(row));
  return chosen;
}

NumberBin number_bin(std::span<const RowIndex> bin, std::span<const double> given, const JudgedRows& rows) {
  const auto sum = [&](const auto& value) {
    return std::transform_reduce(bin.begin(), bin.end(), 0.0, std::plus(), [&](RowIndex row) {
      return (rows.weights.empty() ? 1 : rows.weights[row]) * value(row);
    });
  };
  const double weight = sum([](RowIndex) { return 1.0; });
  const double rules = sum([&](RowIndex row) { return given[row]; }) / weight;
  const double network = sum([&](RowIndex row) { return rows.answers.numbers[row]; }) / weight;
  const double squares =
      sum([&](RowIndex row) { return std::pow(rows.answers.numbers[row] - given[row] - (network - rules), 2); });
  return {rules, network, std::sqrt(squares / weight), bin.size()};
}

std::vector<NumberBin> number_bins(const RuleBase& base, const JudgedRows& rows) {
  constexpr std::size_t least_rows = 5;  // As the page says.
  constexpr std::size_t most_bins = 50;
  const std::vector<double> given = predict_numbers(base, rows.table);
  std::vector<RowIndex> order = evenly_spaced_rows(given.size());
  std::ranges::stable_sort(order, {}, [&](RowIndex row) { return given[row]; });
  const std::size_t size = std::max(least_rows, order.size() / most_bins);
  std::vector<NumberBin> bins;
  for (std::size_t first = 0, end = 0; first + size <= order.size(); first = end) {
    end = first + size;
    while (end < order.size() && given[order[end]] == given[order[end - 1]]) ++end;
    if (end + size > order.size()) end = order.size();
    bins.push_back(number_bin(std::span(order).subspan(first, end - first), given, rows));
  }
  return bins;
}

/// Without the outer hundredths, where a few far values would squeeze the rest of a curve.
Extent middle_extent(const Column& column) {
  std::vector<double> cells;
  for (const RowIndex row : evenly_spaced_rows(column.size())) {
    if (!column.missing(row)) cells.push_back(column.numbers[row]);
  }
  if (cells.empty()) return {};
  std::ranges::sort(cells);
  const std::size_t outer = cells.size() / 100;
  return {cells[outer], cells[cells.size() - 1 - outer]};
}

}  // namespace

void describe_numbers(RunResults& results, const Subject& subject) {
  const RuleBase& base = results.chosen().base;
  if (base.gives_numbers()) results.number_bins = number_bins(base, subject.test ? *subject.test : subject.train);
  if (base.scores.empty()) return;
  for (const ColumnUse& use : columns_of(base)) {
    const Column& column = *subject.train.table.find(use.name);
    const Extent extent = column.numeric() ? middle_extent(column) : Extent();
    if (extent.low < extent.high) results.term_extents[use.name] = extent;
  }
}

}  // namespace rulegen
