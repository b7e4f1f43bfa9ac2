#pragma once

#include <cstddef>
#include <cstdint>

#include "rulegen/search/island.hpp"

namespace rulegen {

/// One island after one generation and its migration. Counts are totals since generation 0. Nothing here depends on
/// ranks, threads or time.
struct IslandRecord {
  std::uint32_t island = 0;  ///< From 0.
  IslandStatus status;
  std::uint64_t migrants_sent = 0;  ///< A migrant counts once for each link that it takes.
  std::uint64_t bytes_sent = 0;     ///< As if every link joined two ranks.

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& island& status& migrants_sent& bytes_sent;
  }
};

/// Whether the history keeps this generation: all at first, then ever fewer. It does not depend on the budget, so a
/// run that is continued has the history of one that was given that budget at once.
bool history_keeps(std::uint64_t generation, std::size_t islands);

}  // namespace rulegen
