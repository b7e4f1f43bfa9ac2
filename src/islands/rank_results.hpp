#pragma once

#include <vector>

#include "rulegen/islands/archipelago.hpp"

namespace rulegen {

/// What consecutive ranks found, in the order of their islands.
struct RankResults {
  std::vector<Found> front;
  /// Each rank has a range of low islands and one of high islands; this is the front of the high ones. Among equal rule
  /// bases the lowest island's must win on any number of ranks, so it joins `front` only at the end.
  std::vector<Found> upper_front;
  std::vector<IslandRecord> history;
  std::vector<RankReport> ranks;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& front& upper_front& history& ranks;
  }
};

/// The results of all ranks on rank 0, its history by generation, and nothing on the others. It is merged along a
/// binomial tree, so rank 0 receives one front for each doubling of the ranks.
RankResults gather_results(Transport& transport, RankResults own, FitnessKind fitness);

}  // namespace rulegen
