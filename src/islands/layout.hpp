#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rulegen {

/// The islands in consecutive ranges, some of them empty. A checkpoint has a file for each.
struct IslandRanges {
  std::vector<std::uint64_t> starts;  ///< Each range's first island, then the count of islands.

  int count() const { return static_cast<int>(starts.size()) - 1; }
  std::size_t islands() const { return starts.back(); }
  std::size_t begin(int range) const { return starts[range]; }
  std::size_t end(int range) const { return starts[range + 1]; }
  int range_of(std::size_t island) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& starts;
  }
};

/// Which rank runs which islands: rank 0 the first range and the last, rank 1 the next two inwards, and so on. Most
/// links of a ring then stay within a rank, and the later islands, whose long rule lists take more time for the same
/// work, are spread evenly.
struct IslandLayout {
  IslandRanges ranges;

  int ranks() const { return (ranges.count() + 1) / 2; }
  std::size_t islands() const { return ranges.islands(); }
  int rank_of(std::size_t island) const;
  /// In rising order.
  std::vector<std::size_t> islands_of(int rank) const;
};

/// About equal work for each rank. Only when there are more ranks than islands do the last go without.
IslandLayout balanced_layout(std::span<const std::uint64_t> island_work, int ranks);

}  // namespace rulegen
