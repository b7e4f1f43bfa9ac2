#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cells/dictionary.hpp"
#include "row_reader.hpp"

namespace rulegen::reading {

/// A column's cells before its kind is known. A pipe is read only once, and a string for each cell would take too much
/// memory; so a cell is a number, or a NaN whose low bits are a position in `texts`.
struct RawColumn {
  std::size_t position = 0;  ///< In the file.
  NumberStyle style;
  bool as_text = false;  ///< Numbers go to `texts` too, which keeps their spelling. Padded ones always do.

  std::vector<double> cells;
  Dictionary texts;
  std::string styled_example;  ///< The first number with a unit, grouped thousands or an unusual sign.

  void append(const Records& rows);
  /// The cell that stands for this text.
  double text_cell(std::string_view text, std::size_t line);
  static std::uint32_t text_of(double cell) { return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(cell)); }
};

RawColumn raw_column(const FileShape& shape, std::size_t position, bool as_text);

/// Appends a file's rows to columns, and cuts each batch into cells while other threads convert the one before.
class ColumnFiller {
 public:
  explicit ColumnFiller(RowReader& reader) : reader_(reader), more_(reader.next(current_)) {}

  bool finished() const { return !more_; }
  /// The rows that `fill` takes next.
  const Records& upcoming() const { return current_.records; }
  /// Appends the next batch, and returns the number of its rows.
  std::size_t fill(std::span<RawColumn> columns);

 private:
  RowReader& reader_;
  RowBatch current_;
  RowBatch following_;
  bool more_;
};

/// Appends all rows of the file at `path`, and returns their number. Throws InputError past a limit, or without rows.
std::size_t fill_all(RowReader& reader, const std::string& path, std::span<RawColumn> columns);

}  // namespace rulegen::reading
