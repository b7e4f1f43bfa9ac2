#include "chart.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace rulegen {
namespace {

std::vector<ChartLine> transposed(const std::vector<ChartLine>& lines, std::size_t count) {
  std::vector<std::uint32_t> lengths(count);
  for (const ChartLine& line : lines) {
    for (const std::uint32_t crossing : line) ++lengths[crossing];
  }
  std::vector<ChartLine> result(count);
  for (std::size_t index = 0; index < count; ++index) result[index].reserve(lengths[index]);
  for (std::uint32_t index = 0; index < lines.size(); ++index) {
    for (const std::uint32_t crossing : lines[index]) result[crossing].push_back(index);
  }
  return result;
}

/// The lines that can go. Where one line includes another, `loser(inner, outer)` says which of them, if either.
/// Only the lines through the inner one's shortest crossing can include it.
template <class Loser>
ChartLine dominated_lines(const std::vector<ChartLine>& lines, const std::vector<ChartLine>& crossings, Budget& budget,
                          Loser loser) {
  std::vector<bool> lost(lines.size());
  ChartLine losers;
  for (std::uint32_t inner = 0; inner < lines.size() && !budget.spent(); ++inner) {
    if (lines[inner].empty()) continue;
    const auto shortest = std::ranges::min(lines[inner], {}, [&](auto line) { return crossings[line].size(); });
    for (const std::uint32_t outer : crossings[shortest]) {
      if (lost[inner] || !budget.spend(lines[outer].size() / 2 + 8)) break;
      if (outer == inner || lost[outer] || lines[outer].size() < lines[inner].size()) continue;
      if (!std::ranges::includes(lines[outer], lines[inner])) continue;
      if (const std::optional<std::uint32_t> line = loser(inner, outer)) {
        lost[*line] = true;
        losers.push_back(*line);
      }
    }
  }
  return losers;
}

ChartLine essential_columns(const PrimeChart& chart) {
  ChartLine essential;
  for (const ChartLine& row : chart.rows) {
    if (row.size() == 1) essential.push_back(row.front());
  }
  std::ranges::sort(essential);
  essential.erase(std::unique(essential.begin(), essential.end()), essential.end());
  return essential;
}

Decisions safe_decisions(const PrimeChart& chart, Budget& budget) {
  Decisions decisions{.taken = essential_columns(chart)};
  if (!decisions.none()) return decisions;
  decisions.implied =
      dominated_lines(chart.rows, chart.columns, budget, [](auto /*inner*/, auto outer) { return outer; });
  decisions.banned = dominated_lines(chart.columns, chart.rows, budget, [&](auto inner, auto outer) {
    return chart.weights[outer] <= chart.weights[inner] ? std::optional(inner) : std::nullopt;
  });
  return decisions;
}

/// The position of each row after `decisions`, or none when it leaves.
std::vector<std::optional<std::uint32_t>> rows_after(const PrimeChart& chart, const Decisions& decisions) {
  std::vector<std::optional<std::uint32_t>> positions(chart.rows.size(), 0);
  for (const std::uint32_t row : decisions.implied) positions[row].reset();
  for (const std::uint32_t column : decisions.taken) {
    for (const std::uint32_t row : chart.columns[column]) positions[row].reset();
  }
  std::uint32_t next = 0;
  for (auto& position : positions) {
    if (position) position = next++;
  }
  return positions;
}

}  // namespace

PrimeChart PrimeChart::whole(std::vector<ChartLine> rows, std::span<const std::uint32_t> weights) {
  PrimeChart chart{
      .rows = std::move(rows), .origins = ChartLine(weights.size()), .weights = {weights.begin(), weights.end()}};
  chart.columns = transposed(chart.rows, weights.size());
  chart.multipliers.resize(chart.rows.size());
  std::iota(chart.origins.begin(), chart.origins.end(), 0);
  return chart;
}

std::uint64_t PrimeChart::size() const {
  std::uint64_t total = 4 * (rows.size() + columns.size()) + 1;
  for (const ChartLine& row : rows) total += row.size();
  return total;
}

bool PrimeChart::coverable() const { return std::ranges::none_of(rows, &ChartLine::empty); }

PrimeChart PrimeChart::after(const Decisions& decisions, Budget& budget) const {
  budget.spend(10 * size());
  PrimeChart next{.taken = taken};
  for (const std::uint32_t column : decisions.taken) take(column, next.taken);
  const auto positions = rows_after(*this, decisions);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (positions[row]) next.multipliers.push_back(multipliers[row]);
  }
  std::vector<bool> banned(columns.size());
  for (const std::uint32_t column : decisions.banned) banned[column] = true;
  ChartLine kept;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    kept.clear();
    for (const std::uint32_t row : columns[column]) {
      if (const auto position = positions[row]) kept.push_back(*position);
    }
    if (banned[column] || kept.empty()) continue;
    next.columns.push_back(kept);
    next.origins.push_back(origins[column]);
    next.weights.push_back(weights[column]);
  }
  next.rows = transposed(next.columns, next.multipliers.size());
  return next;
}

PrimeChart reduced(PrimeChart chart, Budget& budget) {
  while (!budget.spent()) {
    const Decisions decisions = safe_decisions(chart, budget);
    if (decisions.none()) break;
    chart = chart.after(decisions, budget);
  }
  return chart;
}

}  // namespace rulegen
