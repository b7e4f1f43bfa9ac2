#include "layout.hpp"

#include <algorithm>
#include <numeric>

namespace rulegen {

int IslandRanges::range_of(std::size_t island) const {
  return static_cast<int>(std::ranges::upper_bound(starts, island) - starts.begin()) - 1;
}

int IslandLayout::rank_of(std::size_t island) const {
  const int range = ranges.range_of(island);
  return std::min(range, ranges.count() - 1 - range);
}

std::vector<std::size_t> IslandLayout::islands_of(int rank) const {
  std::vector<std::size_t> own;
  const auto add = [&](int range) {
    for (std::size_t island = ranges.begin(range); island < ranges.end(range); ++island) own.push_back(island);
  };
  add(rank);
  if (rank + 1 < ranks()) add(ranges.count() - 1 - rank);
  return own;
}

IslandLayout balanced_layout(std::span<const std::uint64_t> island_work, int ranks) {
  const std::size_t islands = island_work.size();
  // Islands are dealt from either end in turn.
  const auto work_of = [&](std::size_t turn) { return island_work[turn % 2 == 0 ? turn / 2 : islands - 1 - turn / 2]; };
  std::uint64_t work_left = std::reduce(island_work.begin(), island_work.end());
  std::vector<std::uint64_t> starts(2 * static_cast<std::size_t>(ranks));
  std::size_t dealt = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    starts[rank] = (dealt + 1) / 2;
    starts[starts.size() - 1 - rank] = islands - dealt / 2;
    const std::size_t ranks_left = ranks - rank;
    const std::uint64_t share = work_left / ranks_left;
    std::uint64_t taken = dealt < islands ? work_of(dealt++) : 0;
    // Takes an island when at least half of it fits, and leaves one for each rank to come.
    while (dealt + ranks_left <= islands && taken + work_of(dealt) / 2 <= share) taken += work_of(dealt++);
    work_left -= taken;
  }
  return {{starts}};
}

}  // namespace rulegen
