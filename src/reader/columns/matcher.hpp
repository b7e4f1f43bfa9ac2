#pragma once

#include <optional>
#include <span>
#include <vector>

#include "columns/raw_column.hpp"
#include "rulegen/reader/stream.hpp"

namespace rulegen::reading {

Expectation expectation_of(const std::vector<WantedColumn>& wanted, const Layout& training);
/// Expects no columns, only cells that are written as in training.
Expectation spelt_as(const Layout& training);

/// Turns a file's columns into those that a model wants.
class ColumnMatcher {
 public:
  /// Throws InputError when the file lacks a wanted column.
  ColumnMatcher(const RowReader& reader, std::vector<WantedColumn> wanted, const DataOptions& options,
                const Layout& training);

  /// Empty columns to fill: one for each wanted column that the file has.
  std::vector<RawColumn> raw_columns() const;
  /// Takes their cells. Throws InputError for a word in a numeric column.
  Table convert(std::span<RawColumn> raw, std::size_t rows);
  Notes notes() const;

 private:
  struct Match {
    WantedColumn wanted;
    SpellingIndex categories;
    std::optional<std::size_t> position;  ///< In the file.
    std::size_t raw_index = 0;
    bool verbatim = false;
    Notes notes;  ///< The first that it had; later chunks would repeat them.
  };

  void check_positions() const;
  Column convert(Match& match, RawColumn raw) const;

  const RowReader& reader_;
  std::vector<Match> matches_;
};

}  // namespace rulegen::reading
