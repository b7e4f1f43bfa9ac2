#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The same number of near rows for each row. A row may be listed twice.
struct Neighbours {
  std::size_t each = 0;
  std::vector<RowIndex> rows;

  std::span<const RowIndex> of(std::size_t row) const { return {rows.data() + row * each, each}; }
};

/// Up to `count` near rows for each row from each of `trees` random trees, over the columns that are not left out, in
/// time n log n. Among them is the nearest row of its leaf; a table of up to a thousand rows is one leaf.
/// Rows of a row's own group come last, since they would say nothing new; `groups` may be empty.
Neighbours find_neighbours(const Table& table, std::size_t count, std::size_t trees, std::uint64_t seed,
                           std::span<const std::int32_t> groups = {});

}  // namespace rulegen
