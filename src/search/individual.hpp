#pragma once

#include <cstdint>

#include "rulegen/search/chromosome.hpp"

namespace rulegen {

/// A chromosome with its scores.
struct Individual {
  Chromosome chromosome;
  std::int64_t loss = 0;  ///< On the rows; unused with the probe.
  double fidelity = 0;
  double fitness = 0;      ///< Fidelity and comprehensibility, weighted by `search.comprehensibility`.
  bool immigrant = false;  ///< A migrant that has had no better child yet.
};

}  // namespace rulegen
