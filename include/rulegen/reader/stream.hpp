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

/// Consecutive rows of a file.
struct Chunk {
  Table table;                                    ///< The wanted columns, in their order and under their names.
  std::vector<std::vector<std::string>> carried;  ///< The cells of each carried column, as text.
  std::vector<double> weights;  ///< After `read_weights`, one for each row, from 0 up; empty when all weigh 1.
};

/// Reads a table of any length in constant memory, converting only the columns asked for. `path` may be "-" for the
/// standard input. Every member may throw InputError.
class TableStream {
 public:
  /// Finds the wanted columns by name. `training` places the columns of a file that has no header.
  TableStream(const std::string& path, const DataOptions& options, std::vector<WantedColumn> wanted,
              const Layout& training = {});
  /// For a model that takes columns by order: the first `next` shows `choose` the first rows of all columns, with their
  /// kinds and `left_out`. Of `training`, only the spellings of cells count.
  TableStream(const std::string& path, const DataOptions& options, const Layout& training, ColumnChooser choose);
  /// For rows in memory, as `make_later_table` reads them. They come as one chunk, and must outlive the stream.
  TableStream(const Table& rows, const DataOptions& options, std::vector<WantedColumn> wanted, const Layout& training);
  TableStream(TableStream&&) noexcept;
  TableStream& operator=(TableStream&&) noexcept;
  ~TableStream();

  /// All columns of the file.
  const std::vector<std::string>& names() const;
  /// The position in `names()` of one of the training file's columns.
  std::optional<std::size_t> find(std::string_view column) const;
  /// Adds the column at this position to `Chunk::carried`. Call it before `next`.
  void carry(std::size_t position);
  /// Has rows of bare separators come as rows of missing cells, except at the file's end. Call it before `next`.
  void keep_empty_rows();
  /// Fills `Chunk::weights`: from `data.weights`, else from the training file's column of weights if this file has it,
  /// else from ARFF's own weights. Call it before `next`.
  void read_weights();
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
