#pragma once

#include <string>
#include <vector>

#include "column_finder.hpp"
#include "row_filter.hpp"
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
  void keep_empty_rows() { filter_.keep_empty_rows(); }

  /// False at the end of the file. A batch may have no rows.
  bool next(RowBatch& batch);

  std::size_t bytes_read() const { return source_.bytes_read(); }
  std::size_t packed_bytes_read() const { return source_.packed_bytes_read(); }
  std::size_t lines_read() const { return line_; }
  std::size_t cells_read() const { return filter_.cells_read(); }
  Notes notes() const { return filter_.notes(); }

 private:
  Lines read_opening();
  /// Reads on, and returns the whole lines of `pending_`.
  Lines read_more(std::size_t bytes);
  void check_text(std::string_view text) const;

  TextSource source_;
  std::vector<std::string> missing_cells_;
  MissingSpellings missing_;
  std::vector<char> pending_;  ///< Text that is read and not handed out.
  std::size_t line_ = 1;       ///< Of its start.
  bool finished_ = false;
  FileShape shape_;
  RowFilter filter_;
};

}  // namespace rulegen::reading
