#include "rulegen/data/reading/memory_cells.hpp"

#include <algorithm>
#include <utility>

#include "rulegen/core/text.hpp"
#include "rulegen/data/left_out.hpp"

namespace rulegen::reading {
namespace {

void take_numbers(std::vector<double> numbers, RawColumn& raw) {
  raw.cells = std::move(numbers);
  for (std::size_t row = 0; row < raw.cells.size(); ++row) {
    double& cell = raw.cells[row];
    if (!std::isfinite(cell)) cell = raw.text_cell(std::isnan(cell) ? "" : "inf", row + 1);
  }
}

/// Texts are numbered as they first come, as in a file, and those that no row holds are dropped.
void take_texts(const Column& column, RawColumn& raw) {
  std::vector<std::uint32_t> counts(column.categories.size() + 1);  // The missing cells come first.
  for (const std::int32_t code : column.codes) ++counts[code + 1];
  std::vector<double> cell_of(counts.size());
  raw.cells.reserve(column.size());
  for (const std::int32_t code : column.codes) {
    if (const std::uint32_t count = std::exchange(counts[code + 1], 0); count > 0) {
      const std::string_view text = code == Column::missing_code ? "" : trimmed(column.categories[code]);
      cell_of[code + 1] = raw.text_cell(text, raw.cells.size() + 1, count);
    }
    raw.cells.push_back(cell_of[code + 1]);
  }
}

}  // namespace

TableHead head_of(const Table& table) {
  TableHead head{.source = table.source.empty() ? "the table" : table.source, .place = "row"};
  for (const Column& column : table.columns) {
    head.names.push_back(column.name);
    const bool days = column.numeric() && column.left_out == left_out::dates;
    head.declarations.push_back({days ? Declared::days : Declared::nothing});
    // As the first rows of a file would show it.
    const auto first = std::span(column.numbers).first(std::min<std::size_t>(column.numbers.size(), 1000));
    if (!days && std::ranges::any_of(first, [](double cell) { return std::floor(cell) < cell; })) head.decimal = '.';
  }
  return head;
}

RawColumn raw_column_of(Column column, std::size_t position, char decimal) {
  RawColumn raw{position, {decimal}};
  if (column.numeric()) {
    take_numbers(std::move(column.numbers), raw);
  } else {
    take_texts(column, raw);
  }
  return raw;
}

}  // namespace rulegen::reading
