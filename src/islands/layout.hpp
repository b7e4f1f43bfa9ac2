#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace rulegen {

/// Which rank runs which islands: a block of consecutive ones each, so that most links of a ring stay within a rank.
struct IslandLayout {
  std::vector<std::uint64_t> starts;  ///< Each rank's first island, then the count of islands.

  int ranks() const { return static_cast<int>(starts.size()) - 1; }
  std::size_t islands() const { return starts.back(); }
  std::size_t begin(int rank) const { return starts[rank]; }
  std::size_t end(int rank) const { return starts[rank + 1]; }
  int rank_of(std::size_t island) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& starts;
  }
};

/// Blocks of about equal work. Only when there are more ranks than islands do the last go without.
IslandLayout balanced_layout(std::span<const std::uint64_t> island_work, int ranks);

}  // namespace rulegen
