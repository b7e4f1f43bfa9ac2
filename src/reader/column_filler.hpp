#pragma once

#include <span>
#include <string>

#include "row_reader.hpp"
#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

/// A table without rows, with a column for each request.
RawTable empty_table(const FileShape& shape, std::span<const ColumnRequest> requests);

/// Appends a file's rows to columns. It reads one batch ahead, so that one thread can cut the next batch into cells
/// while the others convert the current one.
class ColumnFiller {
 public:
  explicit ColumnFiller(RowReader& reader) : reader_(reader), more_(reader.next(current_)) {}

  bool finished() const { return !more_; }
  /// The rows that `fill` takes next.
  const Records& upcoming() const { return current_.records; }
  /// Appends the next batch. Throws InputError.
  void fill(RawTable& table);

 private:
  void append_arff_weights(RawTable& table) const;

  RowReader& reader_;
  RowBatch current_;
  RowBatch following_;
  bool more_;
};

/// Appends all rows of the file at `path`. Throws InputError past a limit, or without rows.
void fill_all(RowReader& reader, const std::string& path, RawTable& table);

}  // namespace rulegen::reading
