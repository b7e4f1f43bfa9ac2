#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/options.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen {

/// A column that a model reads.
struct WantedColumn {
  std::string name;
  ColumnKind kind = ColumnKind::numeric;
  /// The categories that the model names. A cell that differs from one only in case, spacing or 2 against 2.0 comes
  /// out as that category. Every chunk lists these first, in this order, then the others that it holds.
  std::vector<std::string> categories;
  bool optional = false;  ///< If the file lacks it, it is all missing instead of an error.
};

/// Consecutive rows of a file.
struct Chunk {
  Table table;                                    ///< The wanted columns, in their order and under their names.
  std::vector<std::vector<std::string>> carried;  ///< The cells of each carried column, as text.
};

/// Reads a table of any length in constant memory, converting only the columns asked for. `path` may be "-" for the
/// standard input. Every member may throw InputError.
class TableStream {
 public:
  /// Finds the wanted columns by name. `training` places the columns of a file that has no header.
  TableStream(const std::string& path, const DataOptions& options, std::vector<WantedColumn> wanted,
              const Layout& training = {});
  /// Wants every column, for a model that takes them by order. The kinds, and `left_out` for row numbers, identifiers
  /// and `data.ignore`, are settled on the first rows and hold for all chunks.
  TableStream(const std::string& path, const DataOptions& options);
  TableStream(TableStream&&) noexcept;
  TableStream& operator=(TableStream&&) noexcept;
  ~TableStream();

  /// All columns of the file.
  const std::vector<std::string>& names() const;
  /// The position in `names()` of a column given by name or by 1-based number.
  std::optional<std::size_t> find(std::string_view column) const;
  /// Adds the column at this position to `Chunk::carried`. Call it before `next`.
  void carry(std::size_t position);
  /// Whether a carried cell is a spelling of missing. Ask it of a label only after `match_class` found nothing.
  bool spells_missing(std::string_view cell) const;

  /// The next rows, at least one; nothing at the end of the file.
  std::optional<Chunk> next();
  /// What the user should be told about the rows read so far, a line each.
  std::vector<std::string> notes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rulegen
