#pragma once

#include <map>
#include <string>

#include "shape/shape.hpp"

namespace rulegen::reading {

/// Takes what is not data out of a table's rows, batch after batch: empty rows, repeated headers and totals.
class RowFilter {
 public:
  RowFilter(const std::string& source, const FileShape& shape)
      : source_(source), shape_(shape), last_line_(shape.lines_above) {}

  /// Keeps rows of bare separators, except those at the file's end.
  void keep_empty_rows() { keeps_empty_rows_ = true; }
  /// May move `records.end` back, to see those rows again. Throws InputError for a row of the wrong width.
  void apply(Records& records, bool last_batch);

  /// Including those of empty and skipped rows.
  std::size_t cells_read() const { return cells_read_; }
  /// Including those from finding the file's shape.
  Notes notes() const;

 private:
  void keep_data_rows(Records& records);
  void restore_empty_rows(Records& records, Position place);
  bool is_data_row(Cells cells, std::size_t line);
  void count_blank_lines(const Records& records);
  void drop_totals_row(Records& records);

  const std::string& source_;
  const FileShape& shape_;
  std::size_t cells_read_ = 0;
  bool keeps_empty_rows_ = false;
  std::size_t empty_rows_ = 0;  ///< Those skipped.
  std::size_t empty_run_ = 0;   ///< The latest of those, which are restored if a data row follows.
  std::size_t kept_empty_rows_ = 0;
  std::size_t blank_lines_ = 0;  ///< Only between the rows of one column, where they may be meant as cells.
  std::size_t last_line_;
  std::size_t repeated_headers_ = 0;
  std::size_t data_rows_ = 0;
  std::map<std::string, std::size_t> total_words_;  ///< How many rows start with each.
  std::size_t totals_line_ = 0;
};

}  // namespace rulegen::reading
