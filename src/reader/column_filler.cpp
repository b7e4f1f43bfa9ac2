#include "column_filler.hpp"

#include <algorithm>
#include <filesystem>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

[[gnu::noinline]] double uncommon_cell(RawColumn& column, std::string_view text, std::size_t line) {
  constexpr std::size_t digits_of_a_double = 15;
  const bool code = may_be_code(text);
  // Past the limit on categories a code matters only to tell rows apart, which its number does unless it is too long.
  const bool keeps_spelling =
      column.as_text ||
      (code && (column.texts.entries().size() <= table_limits::categories || text.size() > digits_of_a_double));
  const auto number = keeps_spelling ? std::nullopt : read_number(text, column.style);
  if (!number) return column.text_cell(text, line);
  if (column.styled_example.empty() && !code && !text.starts_with('+')) column.styled_example = text;
  return *number;
}

[[gnu::flatten]] void append_cells(RawColumn& column, const Records& rows) {
  const std::string_view* cells = rows.cells.data() + column.position;
  for (const Record& row : rows.rows) {
    const std::string_view text = cells[row.first_cell];
    double value = 0;
    if (column.as_text || may_be_code(text) || !read_plain_number(text, column.style.decimal, value))
      value = uncommon_cell(column, text, row.start.line);
    column.cells.push_back(value);
  }
}

/// Refuses a file that is far too large without reading it all. The margin allows for later rows that are longer.
void check_likely_size(const RowReader& reader, std::size_t file_size, std::size_t rows) {
  constexpr std::size_t enough_bytes = 8 << 20;
  constexpr std::size_t margin = 2;
  if (reader.bytes_read() < enough_bytes) return;
  const std::size_t likely_rows = rows * file_size / std::max<std::size_t>(1, reader.packed_bytes_read());
  const std::size_t width = reader.shape().columns.size();
  if (likely_rows > margin * std::min(table_limits::rows, table_limits::cells / width))
    throw InputError("{}: going by its size it has some {} of {}, far more than the limit of {} rows or {} cells",
                     reader.source(), count_text(likely_rows, "row"), count_text(width, "column"),
                     count_text(table_limits::rows), count_text(table_limits::cells));
}

void check_size(const RowReader& reader, std::size_t file_size, std::size_t rows, std::span<const RawColumn> columns) {
  const auto check = [&](std::size_t amount, std::size_t limit, const char* what) {
    if (amount > limit) throw InputError("{}: more than the limit of {} {}", reader.source(), count_text(limit), what);
  };
  std::size_t text_bytes = 0;
  for (const RawColumn& column : columns) text_bytes += column.texts.bytes();
  check(std::max(file_size, reader.bytes_read()), table_limits::file_bytes, "bytes");
  if (reader.bytes_read() > table_limits::freely_packed_bytes)
    check(reader.bytes_read() / std::max<std::size_t>(1, reader.packed_bytes_read()), table_limits::packing_ratio,
          "bytes for each packed byte");
  // Blank lines and empty cells at the ends of rows count too, at a discount, or a file of them would never end.
  check(std::max(rows, reader.lines_read() / 3), table_limits::rows, "rows");
  check(std::max(rows * reader.shape().columns.size(), reader.cells_read() / 2), table_limits::cells, "cells");
  check(text_bytes, table_limits::text_bytes, "bytes of distinct text");
}

/// Reserves room for the rows that the file's size suggests, which saves copying. Unused pages take no memory.
void make_room(const RowReader& reader, std::size_t file_size, std::size_t needed, std::span<RawColumn> columns) {
  if (columns.empty() || needed <= columns[0].cells.capacity()) return;
  const double batches = 1.05 * static_cast<double>(file_size) / static_cast<double>(reader.bytes_read() + 1);
  const auto wished = static_cast<std::size_t>(static_cast<double>(needed) * std::max(1.5, batches));
  const std::size_t most = std::min(table_limits::rows, table_limits::cells / reader.shape().columns.size());
  for (RawColumn& column : columns) column.cells.reserve(std::max(needed, std::min(wished, most)));
}

}  // namespace

RawTable empty_table(const FileShape& shape, std::span<const ColumnRequest> requests) {
  using As = ColumnRequest::As;
  RawTable table;
  for (const auto& [position, as] : requests) {
    const ColumnShape& column = shape.columns[position];
    table.columns.push_back({position, column.style, as == As::text || (as == As::either && column.has_words)});
  }
  return table;
}

void ColumnFiller::fill(RawTable& table) {
  const std::span<RawColumn> columns = table.columns;
  const std::size_t rows = current_.records.size();
  if (reader_.shape().dialect.arff) append_arff_weights(table);
  // Neighbouring columns share cache lines of cells, so a task takes several.
  const std::size_t per_task = std::max<std::size_t>(4, columns.size() / 16);
  parallel_for(1 + (columns.size() + per_task - 1) / per_task, [&](std::size_t task) {
    if (task == 0) more_ = reader_.next(following_);
    if (task == 0 || rows == 0) return;
    const std::size_t end = std::min(columns.size(), task * per_task);
    for (std::size_t i = (task - 1) * per_task; i < end; ++i) append_cells(columns[i], current_.records);
  });
  std::swap(current_, following_);
  table.rows += rows;
}

// A row may end with its weight in braces. The others weigh 1.
void ColumnFiller::append_arff_weights(RawTable& table) const {
  const Records& records = current_.records;
  const std::size_t width = reader_.shape().columns.size();
  for (std::size_t row = 0; row < records.size(); ++row) {
    const std::string_view cell = records[row].size() > width ? records[row][width] : "";
    if (cell.empty()) continue;
    const auto weight = cell.ends_with('}') ? parse_number(trimmed(cell.substr(1, cell.size() - 2))) : std::nullopt;
    if (!weight || *weight < 0)
      throw InputError("{}: line {}: {} is no weight; it needs a finite number from 0 up", reader_.source(),
                       records.rows[row].start.line, cited(cell));
    table.weights.resize(table.rows + row, 1);
    table.weights.push_back(*weight);
  }
  if (!table.weights.empty()) table.weights.resize(table.rows + records.size(), 1);
}

void fill_all(RowReader& reader, const std::string& path, RawTable& table) {
  std::error_code no_size;  // A pipe has none.
  const std::size_t stated_size = std::filesystem::file_size(path, no_size);
  const std::size_t file_size = no_size ? 0 : stated_size;
  for (ColumnFiller filler(reader); !filler.finished();) {
    const std::size_t rows = table.rows + filler.upcoming().size();
    check_size(reader, file_size, rows, table.columns);
    check_likely_size(reader, file_size, rows);
    make_room(reader, file_size, rows, table.columns);
    filler.fill(table);
  }
  if (table.rows == 0) throw InputError("{}: the table has a header but no rows", reader.source());
}

}  // namespace rulegen::reading
