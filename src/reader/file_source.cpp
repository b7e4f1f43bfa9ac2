#include "file_source.hpp"

#include "column_filler.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::reading {

FileSource::FileSource(const std::string& path, const DataOptions& options, const Expectation& expected)
    : path_(path), reader_(path, options, expected) {
  const FileShape& shape = reader_.shape();
  head_ = {reader_.source(), shape.names, {}, shape.decimal, !shape.header.empty()};
  for (const ColumnShape& column : shape.columns) head_.declarations.push_back(column.declared);
}

RawTable FileSource::read(std::span<const ColumnRequest> requests) {
  RawTable table = empty_table(reader_.shape(), requests);
  fill_all(reader_, path_, table);
  table.encoding = reader_.encoding();
  table.notes = reader_.notes();
  return table;
}

const std::string& training_path(const DataOptions& options) {
  if (options.file.empty()) throw InputError("no table to read: give --data FILE, or data.file in the settings");
  return options.file;
}

Expectation expectation_of(const std::vector<WantedColumn>& wanted, const Layout& training) {
  Expectation expected{{}, training};
  for (const WantedColumn& column : wanted) {
    if (!column.optional) expected.names.push_back(column.name);
  }
  return expected;
}

Expectation spelt_as(const Layout& training) {
  return {{},
          {.missing = training.missing,
           .decimal = training.decimal,
           .dates = training.dates,
           .missing_in = training.missing_in,
           .encoding = training.encoding,
           .date_order = training.date_order}};
}

}  // namespace rulegen::reading
