#include "structure/cell_keys.hpp"

#include <algorithm>

namespace rulegen {

RowSets rows_sharing_keys(std::span<const std::uint64_t> keys) {
  std::vector<std::pair<std::uint64_t, RowIndex>> sorted(keys.size());
  for (RowIndex row = 0; row < keys.size(); ++row) sorted[row] = {keys[row], row};
  if (!std::ranges::is_sorted(sorted)) std::ranges::sort(sorted);
  RowSets sets;
  for (std::size_t begin = 0, end = 1; begin < sorted.size(); begin = end++) {
    while (end < sorted.size() && sorted[end].first == sorted[begin].first) ++end;
    if (end - begin == 1) continue;
    std::vector<RowIndex>& rows = sets.emplace_back();
    for (std::size_t i = begin; i < end; ++i) rows.push_back(sorted[i].second);
  }
  return sets;
}

}  // namespace rulegen
