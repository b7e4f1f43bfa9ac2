#pragma once

#include <map>
#include <string>
#include <vector>

#include "column_finder.hpp"
#include "shape/shape.hpp"
#include "text/source.hpp"

namespace rulegen::reading {

/// Consecutive data rows, each with at least a cell for every column.
struct RowBatch {
  std::vector<char> text;
  Records records;
};

/// Opens a table, finds its shape, and hands out its data rows. Throws InputError.
class RowReader {
 public:
  RowReader(const std::string& path, const DataOptions& options, const Expectation& expected);

  const std::string& source() const { return source_.name(); }
  const FileShape& shape() const { return shape_; }
  const MissingSpellings& missing() const { return missing_; }

  /// The further spellings of a missing cell, from the settings and from training.
  const std::vector<std::string>& missing_cells() const { return missing_cells_; }
  /// Hands out rows of bare separators too, except those at the file's end.
  void keep_empty_rows() { keeps_empty_rows_ = true; }

  /// False at the end of the file. A batch may have no rows.
  bool next(RowBatch& batch);

  std::size_t bytes_read() const { return source_.bytes_read(); }
  std::size_t packed_bytes_read() const { return source_.packed_bytes_read(); }
  std::size_t lines_read() const { return line_; }
  /// Those of empty and skipped rows too.
  std::size_t cells_read() const { return cells_read_; }
  Notes notes() const;

 private:
  /// Reads on, and returns the whole lines of `pending_`.
  Lines read_more(std::size_t bytes);
  void check_text(std::string_view text) const;
  void keep_data_rows(Records& records);
  void restore_empty_rows(Records& records, Position place);
  bool is_data_row(Cells cells, std::size_t line);
  void count_blank_lines(const Records& records);
  void drop_totals_row(Records& records);

  TextSource source_;
  std::vector<std::string> missing_cells_;
  MissingSpellings missing_;
  FileShape shape_;
  std::vector<char> pending_;  ///< Text that is read and not handed out.
  std::size_t line_ = 1;       ///< Of its start.
  bool finished_ = false;
  std::size_t cells_read_ = 0;
  bool keeps_empty_rows_ = false;
  std::size_t empty_rows_ = 0;  ///< Those skipped.
  std::size_t empty_run_ = 0;   ///< Of those, the ones to hand out after all if a data row follows.
  std::size_t kept_empty_rows_ = 0;
  std::size_t blank_lines_ = 0;  ///< Only between the rows of one column, where they may be meant as cells.
  std::size_t last_line_ = 0;
  std::size_t repeated_headers_ = 0;
  std::size_t data_rows_ = 0;
  std::map<std::string, std::size_t> total_words_;  ///< How many rows start with each.
  std::size_t totals_line_ = 0;
};

}  // namespace rulegen::reading
