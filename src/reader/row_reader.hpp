#pragma once

#include <string>
#include <vector>

#include "row_filter.hpp"
#include "shape/shape.hpp"
#include "text/source.hpp"

namespace rulegen::reading {

/// Consecutive data rows, each with at least a cell for every column.
struct RowBatch {
  std::vector<char> text;
  Records records;
};

/// Opens a table file, finds its shape from the first lines, and hands out its data rows in batches of cells. It holds
/// only a batch at a time, so it serves both whole tables and streams of any length. Throws InputError.
class RowReader {
 public:
  RowReader(const std::string& path, const DataOptions& options, const Expectation& expected);

  const std::string& source() const { return source_.name(); }
  const FileShape& shape() const { return shape_; }
  /// Those that hold for all columns.
  const MissingSpellings& missing() const { return missing_; }
  /// Empty for UTF-8.
  const std::string& encoding() const { return source_.encoding(); }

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
  MissingSpellings missing_;
  std::vector<char> pending_;  ///< Text that is read and not handed out.
  std::size_t line_ = 1;       ///< Of its start.
  bool finished_ = false;
  FileShape shape_;
  RowFilter filter_;
};

}  // namespace rulegen::reading
