#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/sample/neighbours.hpp"

namespace rulegen {

/// Makes up rows that could be a table's: each takes its cells from a row or one of that row's neighbours, and moves
/// numbers by a share of the difference between the two. Numbers stay within each column's range, whole where the
/// column is, and on its values where it has only a few. The columns of a one-hot group all come from one row.
class QueryMaker {
 public:
  QueryMaker(Table rows, std::size_t trees, std::uint64_t seed, std::span<const OneHotGroup> one_hot = {},
             std::span<const std::int32_t> groups = {});

  /// From now on each row gives rise to queries in proportion to this, instead of evenly.
  void draw_rows_by(std::span<const double> shares);

  /// Has the columns and categories of the queries, and no rows.
  Table empty_table() const { return rows_.select({}); }
  /// Replaces the rows of `queries`, which came from `empty_table`. Returns the row that each was made from.
  std::vector<RowIndex> fill(Table& queries, std::size_t count, Random& stream) const;

 private:
  struct Extent {
    double low = 0;
    double high = 0;
    bool whole = true;
    double usual = 0;  ///< A value so common, such as 0 in a count, that it means something of its own; else NaN.
    std::vector<double> levels;  ///< Rising. The only values that occur, when they are few and have gaps between them.
  };
  static Extent extent_of(const Column& column);
  static void move_numbers(const Extent& extent, std::span<const std::array<double, 2>> pairs, Random& stream,
                           std::vector<double>& numbers);

  Table rows_;
  Neighbours neighbours_;
  std::vector<Extent> extents_;
  std::vector<double> running_shares_;             ///< Empty when rows are drawn evenly.
  std::vector<std::vector<std::size_t>> one_hot_;  ///< The columns of each group.
  std::vector<std::size_t> single_;                ///< All other columns.
};

}  // namespace rulegen
