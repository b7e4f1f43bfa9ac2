#pragma once

#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The cells of the given rows; none if there are no cells.
template <class Cell>
std::vector<Cell> gathered(const std::vector<Cell>& cells, std::span<const RowIndex> rows) {
  std::vector<Cell> chosen(cells.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = cells[rows[i]];
  return chosen;
}

}  // namespace rulegen
