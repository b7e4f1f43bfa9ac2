#pragma once

#include <vector>

#include "rulegen/islands/archipelago.hpp"

namespace rulegen {

/// What consecutive ranks found, in the order of their islands.
struct Harvest {
  std::vector<Found> front;
  /// Of the ranges in the second half. Ties go to the lowest island, so these join `front` only at the end.
  std::vector<Found> upper_front;
  std::vector<IslandRecord> history;
  std::vector<RankReport> ranks;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& front& upper_front& history& ranks;
  }
};

/// The harvest of all ranks on rank 0, its history by generation, and nothing on the others. It is merged along a
/// binomial tree, so rank 0 receives one front for each doubling of the ranks.
Harvest gather_harvest(Transport& transport, Harvest own, FitnessKind fitness);

}  // namespace rulegen
