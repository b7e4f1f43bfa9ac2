#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// Equal for equal cells of one column, and of a test column that has its categories.
inline std::uint64_t cell_key(const Column& column, std::size_t row) {
  if (column.missing(row)) return ~std::uint64_t{0};
  // Adding 0 turns -0 into 0.
  return column.numeric() ? std::bit_cast<std::uint64_t>(column.numbers[row] + 0.0) : column.codes[row];
}

using RowSets = std::vector<std::vector<RowIndex>>;

/// For each key that several rows have, those rows in rising order.
RowSets rows_sharing_keys(std::span<const std::uint64_t> keys);

}  // namespace rulegen
