#pragma once

#include <cstdint>
#include <vector>

#include "layout.hpp"
#include "rulegen/islands/archipelago.hpp"
#include "rulegen/islands/topology.hpp"

namespace rulegen {

/// The islands' settings, links and ranks. Every rank works it out alike before the search, so it needs no message.
struct Plan {
  std::vector<SearchOptions> options;  ///< For each island.
  std::vector<std::uint64_t> work;     ///< For each island, in one generation.
  Links links;
  IslandLayout layout;
  std::uint64_t generations = 0;  ///< Within both caps.

  std::uint64_t rank_work(int rank) const;
};

Plan make_plan(const Archipelago& archipelago, int ranks);

}  // namespace rulegen
