#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rulegen/data/make_dataset.hpp"

namespace rulegen::test {

inline Column numbers_of(const std::string& name, int rows, const std::function<double(int)>& cell) {
  Column column{name};
  for (int row = 0; row < rows; ++row) column.numbers.push_back(cell(row));
  return column;
}

/// With a label column added.
inline Dataset labelled_dataset(std::vector<Column> columns) {
  const std::size_t rows = columns[0].size();
  columns.push_back(numbers_of("y", static_cast<int>(rows), [](int row) { return row % 2; }));
  return make_dataset({"", std::move(columns), rows}, defaults<DataOptions>());
}

}  // namespace rulegen::test
