#include "structure/steady_columns.hpp"

#include <algorithm>
#include <numeric>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"
#include "structure/cell_keys.hpp"

namespace rulegen {
namespace {

/// A column's first cells.
struct ColumnStart {
  std::size_t position = 0;
  std::vector<std::uint64_t> keys;
  double match_chance = 0;  ///< That two rows drawn at random have the same cell.
};

ColumnStart start_of(const Table& table, std::size_t position, std::size_t rows) {
  ColumnStart start{position, std::vector<std::uint64_t>(rows)};
  for (std::size_t row = 0; row < rows; ++row) start.keys[row] = cell_key(table.columns[position], row);
  for (const std::vector<RowIndex>& equal : rows_sharing_keys(start.keys))
    start.match_chance +=
        static_cast<double>(equal.size() * (equal.size() - 1)) / static_cast<double>(rows * (rows - 1));
  return start;
}

/// The columns in which rows that agree in `a` and `b` nearly always agree too.
std::vector<std::size_t> following(const ColumnStart& a, const ColumnStart& b, std::span<const ColumnStart> columns) {
  constexpr double nearly_always = 0.8;
  std::vector<std::uint64_t> keys(a.keys.size());
  for (std::size_t row = 0; row < keys.size(); ++row) keys[row] = scramble(a.keys[row]) ^ b.keys[row];
  std::vector<std::pair<RowIndex, RowIndex>> pairs;
  for (const std::vector<RowIndex>& rows : rows_sharing_keys(keys)) {
    for (std::size_t i = 1; i < rows.size(); ++i) pairs.emplace_back(rows[i - 1], rows[i]);
  }
  std::vector<std::size_t> steady;
  if (10 * pairs.size() < keys.size()) return steady;
  for (const ColumnStart& column : columns) {
    const auto agrees = [&](const auto& pair) { return column.keys[pair.first] == column.keys[pair.second]; };
    const double share = static_cast<double>(std::ranges::count_if(pairs, agrees)) / static_cast<double>(pairs.size());
    if (share - column.match_chance >= nearly_always * (1 - column.match_chance)) steady.push_back(column.position);
  }
  return steady;
}

}  // namespace

std::vector<std::size_t> steady_columns(const Table& table, std::span<const std::size_t> columns) {
  constexpr std::size_t fewest = 3;
  constexpr std::size_t most_rows = 4096;
  constexpr std::size_t most_cells = 500'000;
  constexpr std::size_t most_tried = 8;
  constexpr double least_equals = 0.2;  // For each row. A column whose cells hardly ever repeat cannot be steady.
  if (columns.size() <= fewest) return {};
  const std::size_t rows = std::min({table.rows, most_rows, most_cells / columns.size()});
  std::vector<ColumnStart> starts(columns.size());
  parallel_for(starts.size(), [&](std::size_t i) { starts[i] = start_of(table, columns[i], rows); });

  // Two steady columns with many values tell the sets of rows apart, so pairs of the most varied columns are tried.
  std::vector<std::size_t> varied(starts.size());
  std::iota(varied.begin(), varied.end(), 0);
  std::erase_if(varied,
                [&](std::size_t i) { return starts[i].match_chance * static_cast<double>(rows) < least_equals; });
  std::ranges::stable_sort(varied, {}, [&](std::size_t i) { return starts[i].match_chance; });
  varied.resize(std::min(varied.size(), most_tried));
  std::vector<std::size_t> best;
  for (std::size_t i = 0; i < varied.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      std::vector<std::size_t> steady = following(starts[varied[i]], starts[varied[j]], starts);
      if (steady.size() > best.size()) best = std::move(steady);
    }
  }
  if (best.size() < fewest || 2 * best.size() <= columns.size()) best.clear();
  return best;
}

}  // namespace rulegen
