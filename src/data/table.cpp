#include "rulegen/data/table.hpp"

#include <algorithm>

#include "gather.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {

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
