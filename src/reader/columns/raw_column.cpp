#include "columns/raw_column.hpp"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

/// As in 038, which may turn out to be a code. Both bytes are tested at once, since 0.5 would mislead a branch.
bool is_padded(std::string_view text) {
  return text.size() > 1 && static_cast<unsigned>((text[0] << 8) + text[1] - ('0' << 8) - '0') < 10;
}

/// A column may show its unit only after the first rows.
void notice_unit(NumberStyle& style, std::string_view text) {
  const std::string_view unit = unit_in(text);
  if (!unit.empty() && !(unit == "%" && style.bare) && read_number(text, {style.decimal, unit})) style.unit = unit;
}

[[gnu::noinline]] double uncommon_cell(RawColumn& column, std::string_view text, std::size_t line) {
  const std::size_t known = column.texts.entries().size();
  const bool padded = is_padded(text);
  const bool keeps_spelling = column.as_text || (padded && known <= table_limits::categories);
  if (const auto number = keeps_spelling ? std::nullopt : read_number(text, column.style)) {
    if (column.styled_example.empty() && !padded && !text.starts_with('+')) column.styled_example = text;
    return *number;
  }
  const double cell = column.text_cell(text, line);
  if (RawColumn::text_of(cell) == known && column.style.unit.empty()) notice_unit(column.style, text);
  return cell;
}

/// Spares the wait for a refusal. The margin allows for later rows that are longer.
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
  // Blank lines and empty cells at the ends of rows are free, within reason.
  check(std::max(rows, reader.lines_read() / 3), table_limits::rows, "rows");
  check(std::max(rows * reader.shape().columns.size(), reader.cells_read() / 2), table_limits::cells, "cells");
  check(text_bytes, table_limits::text_bytes, "bytes of distinct text");
}

/// Room for the rows that the file's size suggests, which saves copying; pages that stay unused cost nothing.
void make_room(const RowReader& reader, std::size_t file_size, std::size_t needed, std::span<RawColumn> columns) {
  if (columns.empty() || needed <= columns[0].cells.capacity()) return;
  const double batches = 1.05 * static_cast<double>(file_size) / static_cast<double>(reader.bytes_read() + 1);
  const auto wished = static_cast<std::size_t>(static_cast<double>(needed) * std::max(1.5, batches));
  const std::size_t most = std::min(table_limits::rows, table_limits::cells / reader.shape().columns.size());
  for (RawColumn& column : columns) column.cells.reserve(std::max(needed, std::min(wished, most)));
}

}  // namespace

double RawColumn::text_cell(std::string_view text, std::size_t line) {
  constexpr auto not_a_number = std::bit_cast<std::uint64_t>(std::numeric_limits<double>::quiet_NaN());
  return std::bit_cast<double>(not_a_number | texts.add(text, line));
}

[[gnu::flatten]] void RawColumn::append(const Records& rows) {
  const std::string_view* column = rows.cells.data() + position;
  for (const Record& row : rows.rows) {
    const std::string_view text = column[row.first_cell];
    double value = 0;
    if (as_text || is_padded(text) || !read_plain_number(text, style.decimal, value))
      value = uncommon_cell(*this, text, row.start.line);
    cells.push_back(value);
  }
}

RawColumn raw_column(const FileShape& shape, std::size_t position, bool as_text) {
  return {position, shape.columns[position].style, as_text};
}

std::size_t ColumnFiller::fill(std::span<RawColumn> columns) {
  const std::size_t rows = current_.records.size();
  // Neighbouring columns share cache lines of cells, so a task takes several.
  const std::size_t per_task = std::max<std::size_t>(4, columns.size() / 16);
  parallel_for(1 + (columns.size() + per_task - 1) / per_task, [&](std::size_t task) {
    if (task == 0) more_ = reader_.next(following_);
    if (task == 0 || rows == 0) return;
    const std::size_t end = std::min(columns.size(), task * per_task);
    for (std::size_t i = (task - 1) * per_task; i < end; ++i) columns[i].append(current_.records);
  });
  std::swap(current_, following_);
  return rows;
}

std::size_t fill_all(RowReader& reader, const std::string& path, std::span<RawColumn> columns) {
  std::error_code no_size;  // A pipe has none.
  const std::size_t stated_size = std::filesystem::file_size(path, no_size);
  const std::size_t file_size = no_size ? 0 : stated_size;
  std::size_t rows = 0;
  for (ColumnFiller filler(reader); !filler.finished();) {
    rows += filler.upcoming().size();
    check_size(reader, file_size, rows, columns);
    check_likely_size(reader, file_size, rows);
    make_room(reader, file_size, rows, columns);
    filler.fill(columns);
  }
  if (rows == 0) throw InputError("{}: the table has a header but no rows", reader.source());
  return rows;
}

}  // namespace rulegen::reading
