#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The same number of near rows for each row, nearest first.
struct Neighbours {
  std::size_t each = 0;
  std::vector<RowIndex> rows;

  std::span<const RowIndex> of(std::size_t row) const { return {rows.data() + row * each, each}; }
};

/// Up to `count` near rows for each row, over the columns that are not left out, in time n log n. They are the very
/// nearest in a table of a few hundred rows; in a larger one, the nearest that share a leaf of some random tree.
Neighbours find_neighbours(const Table& table, std::size_t count, std::size_t trees, std::uint64_t seed);

}  // namespace rulegen
