#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The positions of the columns, sorted by name. Random draws are dealt to columns in this order, so that the order in
/// which a file has them does not change the rules.
inline std::vector<std::size_t> columns_by_name(const Table& table) {
  std::vector<std::size_t> order(table.columns.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t index) -> const std::string& { return table.columns[index].name; });
  return order;
}

}  // namespace rulegen
