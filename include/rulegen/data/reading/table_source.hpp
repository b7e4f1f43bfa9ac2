#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/data/reading/dictionary.hpp"
#include "rulegen/data/reading/numbers.hpp"
#include "rulegen/data/reading/wording.hpp"

/// What a source of tables, such as the file reader, shares with the code that settles the kinds and roles of columns.
namespace rulegen::reading {

/// What a file's header says about a column.
struct Declaration {
  /// The cells of `date` are texts; those of `days` are dates that come as numbers already.
  enum class Type { nothing, number, nominal, date, days, row_names };

  Type type = Type::nothing;
  bool verbatim = false;  ///< It lists values that would otherwise be merged, or be read as missing.
};
using Declared = Declaration::Type;

/// A column's cells before its kind is known. A pipe is read only once, and a string for each cell would take too much
/// memory; so a cell is a number, or a NaN whose low bits are a position in `texts`.
struct RawColumn {
  std::size_t position = 0;  ///< Among the source's columns.
  NumberStyle style;
  bool as_text = false;  ///< Numbers go to `texts` too, which keeps their spelling. Those that may be codes always do.

  std::vector<double> cells;
  Dictionary texts;
  std::string styled_example;  ///< The first number with a unit, grouped thousands or an unusual sign.

  /// The cell that stands for this text, which `count` rows hold from `line` on.
  double text_cell(std::string_view text, std::size_t line, std::uint32_t count = 1);
  static std::uint32_t text_of(double cell) { return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(cell)); }
};

/// What is known of a table before its rows are read.
struct TableHead {
  std::string source;                     ///< Its name, for messages.
  std::vector<std::string> names;         ///< One for each column, and all different.
  std::vector<Declaration> declarations;  ///< One for each column.
  char decimal = NumberStyle::unsettled;
  bool has_header = true;
  const char* place = "line";  ///< What messages call the place of a cell.
};

/// A column to read, and whether the spelling of its numbers will matter.
struct ColumnRequest {
  enum class As { numbers, text, either };

  std::size_t position = 0;
  As as = As::either;
};

/// Rows of some columns, as they came.
struct RawTable {
  std::vector<RawColumn> columns;  ///< One for each request.
  std::size_t rows = 0;
  std::vector<double> weights;  ///< The format's own, as ARFF has them; empty when no row has one.
  std::string encoding;         ///< Empty for UTF-8.
  Notes notes;
};

/// Where a table's cells come from: a file, or memory. A source only delivers cells. What they mean is decided in one
/// place, by `DatasetBuilder`, so the same table gives the same dataset from every source.
class TableSource {
 public:
  TableSource() = default;
  TableSource(const TableSource&) = delete;
  TableSource& operator=(const TableSource&) = delete;
  virtual ~TableSource() = default;

  virtual const TableHead& head() const = 0;
  /// All rows, at least one. It is called once. Throws InputError.
  virtual RawTable read(std::span<const ColumnRequest> requests) = 0;
};

}  // namespace rulegen::reading
