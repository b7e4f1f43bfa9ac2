#pragma once

#include <vector>

#include "front.hpp"
#include "rulegen/search/island.hpp"

namespace rulegen {

/// The sizes that one place in the population keeps to. Without niches the largest chromosomes, which are the most
/// faithful, would take every place.
struct Niche {
  double size = 0;

  double width() const;
  /// How far outside it a size is; 0 inside.
  double distance(std::size_t other) const;
  std::size_t draw_size(Random& random) const;
};

/// Spreads the places of a population, or of the whole archipelago, over the sizes up to the limit.
class Niches {
 public:
  Niches(const SearchOptions& options, IslandPlace place, std::size_t max_size);

  /// Never far past the front's end: nothing is to be had there until it has grown.
  Niche of(std::size_t slot, const Front& front) const;

 private:
  std::vector<double> sizes_;
};

}  // namespace rulegen
