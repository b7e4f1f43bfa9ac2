#pragma once

#include <string>

#include "row_reader.hpp"
#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

/// A table file, as a source of cells for the data module. Throws InputError.
class FileSource final : public TableSource {
 public:
  FileSource(const std::string& path, const DataOptions& options, const Expectation& expected);

  const TableHead& head() const override { return head_; }
  RawTable read(std::span<const ColumnRequest> requests) override;
  /// For reading in chunks, in place of `read`.
  RowReader& rows() { return reader_; }

 private:
  std::string path_;
  RowReader reader_;
  TableHead head_;
};

/// `options.file`. Throws InputError when none is given.
const std::string& training_path(const DataOptions& options);

/// For a file that must have the wanted columns, and may go by the training file's order.
Expectation expectation_of(const std::vector<WantedColumn>& wanted, const Layout& training);

/// Expects no columns, only cells that are written as in training.
Expectation spelt_as(const Layout& training);

}  // namespace rulegen::reading
