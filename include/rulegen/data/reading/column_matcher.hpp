#pragma once

#include <optional>
#include <span>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/reading/missing_cells.hpp"
#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

/// Turns the columns of a later table, one to test or to predict, into those that a model wants. Nothing is inferred
/// here: names, kinds, categories and spellings are the training table's, so a cell means what it meant in training.
class ColumnMatcher {
 public:
  /// Keeps a reference to `head`. Throws InputError when the table lacks a wanted column.
  ColumnMatcher(const TableHead& head, std::vector<WantedColumn> wanted, const DataOptions& options,
                const Layout& training);

  /// One for each wanted column that the table has.
  std::vector<ColumnRequest> requests() const;
  /// Takes the cells of the requested columns, once or chunk after chunk. Throws InputError for a word among numbers.
  Table convert(std::span<RawColumn> raw, std::size_t rows);
  const MissingCells& missing() const { return missing_; }
  /// Appends what there is to tell about the cells so far.
  void append_notes(Notes& notes) const;

 private:
  struct Match {
    WantedColumn wanted;
    SpellingIndex categories;
    std::optional<std::size_t> position;  ///< In the table.
    std::size_t raw_index = 0;
    bool verbatim = false;
    bool dates = false;
    DataOptions::DateOrder date_order{};  ///< Once a chunk has settled it, later ones must agree.
    Notes notes;                          ///< The first that it had; later chunks would repeat them.
  };

  void check_positions() const;
  Column convert(Match& match, RawColumn raw) const;

  const TableHead& head_;
  MissingCells missing_;
  DataOptions::DateOrder trained_date_order_;
  std::vector<Match> matches_;
};

}  // namespace rulegen::reading
