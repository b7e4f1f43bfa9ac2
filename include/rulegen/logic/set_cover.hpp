#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/logic/budget.hpp"

namespace rulegen {

/// Positions of rows or of columns, in rising order.
using ChartLine = std::vector<std::uint32_t>;

struct CoverChoice {
  ChartLine columns;
  bool proven_minimal = false;
};

/// The columns of least total weight such that each row, which lists at least one, has one of them. When the budget
/// ends, the lightest such set that was found.
CoverChoice lightest_cover(std::vector<ChartLine> rows, std::span<const std::uint32_t> weights, Budget& budget);

}  // namespace rulegen
