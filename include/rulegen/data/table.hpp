#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen {

using RowIndex = std::uint32_t;
/// A position in a list of class names.
using ClassId = std::int32_t;

enum class ColumnKind { numeric, categorical };

struct Column {
  static constexpr std::int32_t missing_code = -1;

  std::string name;
  ColumnKind kind = ColumnKind::numeric;
  std::vector<double> numbers;          ///< When numeric: finite, or NaN for a missing cell.
  std::vector<std::int32_t> codes;      ///< When categorical: a position in `categories`, or `missing_code`.
  std::vector<std::string> categories;  ///< As the file spells them.
  std::string left_out;                 ///< Why neither training nor rules use this column; empty when they do.

  bool numeric() const { return kind == ColumnKind::numeric; }
  std::size_t size() const { return numeric() ? numbers.size() : codes.size(); }
  bool missing(std::size_t row) const { return numeric() ? std::isnan(numbers[row]) : codes[row] == missing_code; }
  std::size_t missing_count() const;
  bool has_missing() const { return missing_count() > 0; }
  /// The cell as text; empty when missing.
  std::string text(std::size_t row) const;
  /// The given rows, with the same categories.
  Column select(std::span<const RowIndex> rows) const;
};

/// Columns of equal length.
struct Table {
  std::string source;  ///< The file's name, for messages.
  std::vector<Column> columns;
  std::size_t rows = 0;

  /// The column with exactly this name, or null.
  const Column* find(std::string_view name) const;
  Table select(std::span<const RowIndex> chosen) const;
};

/// What a model says about each row of a table: a class, with probabilities if it has them, or else a number.
struct Answers {
  std::vector<ClassId> classes;
  std::vector<float> probabilities;  ///< Row after row, one for each class.
  std::vector<double> numbers;
};

}  // namespace rulegen
