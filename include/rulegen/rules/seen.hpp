#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen {

/// What the training rows held in one column. Rules give a class for any cell, but for a category or a blank that
/// training never saw, that class is a guess. A rule file keeps these facts so that such guesses can be counted.
struct SeenCells {
  std::string column;
  bool blanks = false;
  /// None for numbers. A category of only a few rows could name a person, so it is not listed.
  std::optional<std::vector<std::string>> categories;
  double rare_share = 0;  ///< The share of the training rows whose category is not listed.
  /// For numbers: the least and the greatest, without the few at each end, which could be errors or name a person.
  std::optional<std::pair<double, double>> range;

  bool operator==(const SeenCells&) const = default;
};

SeenCells seen_cells(const Column& training);

/// Counts of rows for one column.
struct UnseenInColumn {
  std::uint64_t cells = 0;       ///< The cell is unseen, whether or not the answer needed it.
  std::uint64_t needed = 0;      ///< The answer needed the cell, whether or not it is unseen.
  std::uint64_t blanks = 0;      ///< The answer needed the cell, and it is a blank that training never saw.
  std::uint64_t categories = 0;  ///< The answer needed the cell, and it is a category that is not listed.

  std::uint64_t rested() const { return blanks + categories; }
  bool operator==(const UnseenInColumn&) const = default;
};

struct UnseenCounts {
  std::uint64_t rows = 0;
  std::uint64_t rested = 0;             ///< Rows whose answer needed any unseen cell.
  std::vector<UnseenInColumn> columns;  ///< One for each SeenCells.

  void add(const UnseenCounts& more);
  bool operator==(const UnseenCounts&) const = default;
};

struct CheckedDecisions {
  std::vector<RuleIndex> deciding;  ///< As from `deciding_rules`.
  UnseenCounts unseen;
};

/// An answer needs a column that the deciding rule tests. It also needs one that an earlier rule with another
/// conclusion tests, unless that rule fails anyway on a seen cell of another column. Among standalone rules, each
/// counts as earlier. A score that is so tested, or that gives the number, needs the columns of each term that does not
/// fail anyway. `table` has all the columns of `seen`.
CheckedDecisions checked_decisions(const RuleBase& base, const Table& table, std::span<const SeenCells> seen);

/// For a model such as a network, whose every answer needs all of these columns.
UnseenCounts unseen_in_all_rows(const Table& table, std::span<const SeenCells> seen);

}  // namespace rulegen
