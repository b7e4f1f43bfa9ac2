#include "rulegen/data/table.hpp"

#include <algorithm>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

template <class Cell>
std::vector<Cell> gathered(const std::vector<Cell>& cells, std::span<const RowIndex> rows) {
  std::vector<Cell> chosen(cells.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = cells[rows[i]];
  return chosen;
}

}  // namespace

std::size_t Column::missing_count() const {
  return std::ranges::count_if(numbers, [](double value) { return std::isnan(value); }) +
         std::ranges::count(codes, missing_code);
}

std::string Column::text(std::size_t row) const {
  if (missing(row)) return "";
  return numeric() ? number_text(numbers[row]) : categories[codes[row]];
}

Column Column::select(std::span<const RowIndex> rows) const {
  return {name, kind, gathered(numbers, rows), gathered(codes, rows), categories, left_out};
}

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

Table Table::select(std::span<const RowIndex> chosen) const {
  Table part{source, std::vector<Column>(columns.size()), chosen.size()};
  parallel_for(columns.size(), [&](std::size_t i) { part.columns[i] = columns[i].select(chosen); });
  return part;
}

}  // namespace rulegen
