#pragma once

#include <cstdint>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/data/table.hpp"
#include "rulegen/sample/neighbours.hpp"

namespace rulegen {

/// Makes up rows near a table's: each takes its cells from a row or one of that row's neighbours, and moves numbers by
/// a share of the difference between the two. They stay within each column's range, and whole where the column is.
class QueryMaker {
 public:
  QueryMaker(Table rows, std::size_t trees, std::uint64_t seed);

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
  };
  static Extent extent_of(const Column& column);

  Table rows_;
  Neighbours neighbours_;
  std::vector<Extent> extents_;
};

}  // namespace rulegen
