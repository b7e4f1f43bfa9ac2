#pragma once

#include <cstddef>
#include <deque>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen::reading {

struct Dialect {
  static constexpr char blanks = ' ';       ///< Any run of spaces and tabs separates.
  static constexpr char one_column = '\n';  ///< Nothing separates.

  char separator = ',';
  bool arff = false;  ///< Single quotes too, backslash escapes, comments from `%`, and a bare ? for an empty cell.
};

/// A place in a text.
struct Position {
  std::size_t offset = 0;
  std::size_t line = 1;
};

using Cells = std::span<const std::string_view>;

struct Record {
  std::size_t first_cell = 0;
  std::size_t cell_count = 0;
  Position start;
};

/// The non-blank lines of a text, cut into cells that have no quotes or spaces round them. The cells point into that
/// text.
struct Records {
  std::vector<Record> rows;
  std::vector<std::string_view> cells;
  std::deque<std::string> unescaped;  ///< The cells that differ from their bytes in the text.
  Position end;                       ///< Of what `rows` cover.
  std::string fault;                  ///< Why the row at `end` cannot be read; empty when it can.

  std::size_t size() const { return rows.size(); }
  Cells operator[](std::size_t row) const { return Cells(cells).subspan(rows[row].first_cell, rows[row].cell_count); }
};

/// The next whole lines of a file.
struct Lines {
  std::string_view text;
  bool last = true;  ///< Whether the file ends here. If not, a quote that is still open is no fault.
};

/// Fills `into`, whose memory it reuses.
void cut_records(Lines lines, Position from, Dialect dialect, Records& into,
                 std::size_t max_rows = std::numeric_limits<std::size_t>::max());

/// The number of cells that are not empty.
std::size_t filled_cells(Cells cells);

/// Without the empty cells at the end.
Cells without_empty_end(Cells cells);

}  // namespace rulegen::reading
