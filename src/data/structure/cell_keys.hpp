#pragma once

#include <bit>
#include <cstdint>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// Equal for equal cells of one column, and of a test column that has its categories.
inline std::uint64_t cell_key(const Column& column, std::size_t row) {
  if (column.missing(row)) return ~std::uint64_t{0};
  // Adding 0 turns -0 into 0.
  return column.numeric() ? std::bit_cast<std::uint64_t>(column.numbers[row] + 0.0) : column.codes[row];
}

}  // namespace rulegen
