#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/logic/budget.hpp"

namespace rulegen {

/// Positions of rows or of columns, in rising order.
using Line = std::vector<std::uint32_t>;

struct ColumnChoice {
  Line columns;
  bool proven_minimal = false;
};

/// The columns of least total weight such that each row, which lists at least one, has one of them. When the budget
/// ends, the lightest such set that was found.
ColumnChoice lightest_cover(std::vector<Line> rows, std::span<const std::uint32_t> weights, Budget& budget);

}  // namespace rulegen
