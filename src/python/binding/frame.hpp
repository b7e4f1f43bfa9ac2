#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen::python {

/// A column whose cells stay in the caller's array.
struct ColumnView {
  enum class Type { float64, float32, int64, codes };

  std::string name;
  Type type = Type::float64;
  const void* cells = nullptr;
  std::ptrdiff_t stride = 0;  ///< In bytes.
  std::vector<std::string> categories;
  bool dates = false;  ///< Its numbers are days since 1970-01-01.

  bool numeric() const { return type != Type::codes; }
  /// A column like this one, with room for so many rows.
  Column blank(std::size_t rows) const;
  /// Copies `count` cells from row `first` on into `column`, from its row `to` on.
  void copy(std::size_t first, std::size_t count, Column& column, std::size_t to) const;
};

/// As `ColumnView::copy`, for each view into the table's column of the same position.
void copy_rows(std::span<const ColumnView> views, std::size_t first, std::size_t count, Table& table, std::size_t to);

/// The rows of a DataFrame or an array. Predicting reads them block by block, and so never holds a second copy.
struct Frame {
  /// Few enough that a block is still in the cache when the rules read it.
  static constexpr std::size_t block_rows = 2048;
  static constexpr const char* source = "X";

  std::vector<ColumnView> columns;
  std::size_t rows = 0;

  Table table() const;
};

}  // namespace rulegen::python
