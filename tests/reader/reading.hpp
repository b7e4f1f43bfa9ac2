#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <vector>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/reader/read.hpp"
#include "rulegen/reader/stream.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace rulegen::test {

using Texts = std::vector<std::string>;
using Overrides = std::vector<std::pair<std::string, SettingValue>>;

/// The `data.` settings for a table of the given bytes, with nothing held out.
struct TableFile {
  TempFolder folder;
  DataOptions options = defaults<DataOptions>();

  explicit TableFile(std::string_view bytes, const Overrides& overrides = {}) {
    options.file = folder.write("train.csv", bytes);
    options.test_fraction = 0;
    for (const auto& [key, value] : overrides) table_of(options).set("data." + key, value);
  }
};

inline Dataset dataset_of(std::string_view bytes, const Overrides& overrides = {}) {
  return read_dataset(TableFile(bytes, overrides).options);
}

inline Dataset test_set_of(std::string_view training, std::string_view test, const Overrides& overrides = {}) {
  TableFile file(training, overrides);
  file.options.test = file.folder.write("test.csv", test);
  return read_test_dataset(file.options, read_dataset(file.options));
}

inline Texts cells_of(const Column& column) {
  Texts cells(column.size());
  for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = column.text(row);
  return cells;
}

/// "a=1,2 b=x,y"
inline std::string shown(const Table& table) {
  Texts columns;
  for (const Column& column : table.columns) columns.push_back(column.name + "=" + joined(cells_of(column), ","));
  return joined(columns, " ");
}

inline std::string labels_of(const Dataset& data) {
  return joined(cells_of({"", ColumnKind::categorical, {}, data.labels, data.classes}), ",");
}

/// A header, then `count` rows that `row` makes.
inline std::string rows_of(const std::string& header, int count, const std::function<std::string(int)>& row) {
  std::string text = header.empty() ? "" : header + "\n";
  for (int i = 0; i < count; ++i) text += row(i) + "\n";
  return text;
}

/// The column `name` with these cells, read as the second of three inputs.
inline Column column_of(const std::string& name, const Texts& cells, const Overrides& overrides = {}, char mark = ';') {
  const auto row = [&](int i) { return fmt::format("{1}{0}\"{2}\"{0}{3}", mark, i % 3, cells[i], "ab"[i % 2]); };
  const std::string header = fmt::format("other{0}{1}{0}class", mark, name);
  return dataset_of(rows_of(header, static_cast<int>(cells.size()), row), overrides).features.columns.at(1);
}

inline Texts texts_of(int count, const std::function<std::string(int)>& text) {
  Texts texts(count);
  for (int i = 0; i < count; ++i) texts[i] = text(i);
  return texts;
}

}  // namespace rulegen::test
