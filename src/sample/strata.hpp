#pragma once

#include <array>
#include <span>
#include <vector>

#include "rulegen/model/decision.hpp"

namespace rulegen {

/// Sorts rows by how sure the network is of them. Rules mostly err where it is unsure, so the sample keeps all those
/// queries and only some of the others, which then weigh more.
class Strata {
 public:
  static constexpr std::size_t count = 6;

  /// Learns from a first batch of queries. `origins` are the answers for the rows that they were made from.
  /// About `kept_share` of all queries will be kept.
  Strata(const Outcomes& pilot, std::span<const ClassId> origins, double kept_share);

  std::size_t of(const Outcomes& answers, std::size_t row) const;
  double chance_to_keep(std::size_t stratum) const { return chances_[stratum]; }

 private:
  std::array<float, count - 1> edges_{};
  std::array<double, count> chances_{};
};

}  // namespace rulegen
