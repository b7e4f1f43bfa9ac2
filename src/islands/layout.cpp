#include "layout.hpp"

#include <algorithm>
#include <numeric>

namespace rulegen {

int IslandLayout::rank_of(std::size_t island) const {
  return static_cast<int>(std::ranges::upper_bound(starts, island) - starts.begin()) - 1;
}

IslandLayout balanced_layout(std::span<const std::uint64_t> island_work, int ranks) {
  const std::size_t islands = island_work.size();
  std::uint64_t work_left = std::reduce(island_work.begin(), island_work.end());
  IslandLayout layout{{0}};
  std::size_t next = 0;
  for (std::size_t ranks_left = ranks; ranks_left > 0; --ranks_left) {
    const std::uint64_t share = work_left / ranks_left;
    std::uint64_t taken = next < islands ? island_work[next++] : 0;
    // Takes an island when at least half of it fits, and leaves one for each rank to come.
    while (next + ranks_left <= islands && taken + island_work[next] / 2 <= share) taken += island_work[next++];
    work_left -= taken;
    layout.starts.push_back(next);
  }
  return layout;
}

}  // namespace rulegen
