#include "niches.hpp"

#include <algorithm>
#include <cmath>

namespace rulegen {
namespace {

/// A niche reaches this share of its size to either side, and a few premises more.
constexpr double niche_width = 0.15;
constexpr double smallest_niche = 3;
/// Niches are evenly spaced in this power of the size: small lists need little work, and neighbouring large ones share
/// it.
constexpr double size_power = 0.5;

}  // namespace

double Niche::width() const { return 2.5 + niche_width * size; }

double Niche::distance(std::size_t other) const {
  return std::max(0.0, std::abs(static_cast<double>(other) - size) - width());
}

std::size_t Niche::draw_size(Random& random) const {
  return std::lround(std::max(0.0, size + (2 * random.unit() - 1) * width()));
}

Niches::Niches(const SearchOptions& options, IslandPlace place, std::size_t max_size) {
  const auto islands = static_cast<double>(place.count);
  const auto slots = static_cast<double>(options.population);
  const double high = std::pow(static_cast<double>(max_size), size_power);
  const double low = std::min(high, std::pow(smallest_niche, size_power));
  for (std::size_t slot = 0; slot < options.population; ++slot) {
    const double across = (static_cast<double>(place.index) + 0.5) / islands;
    const double within = (static_cast<double>(slot) + 0.5) / slots;
    const double share = options.specialise ? across + (within - 0.5) / islands : within + (across - 0.5) / slots;
    sizes_.push_back(std::pow(low + share * (high - low), 1 / size_power));
  }
}

Niche Niches::of(std::size_t slot, const Front& front) const {
  return {std::min(sizes_[slot], static_cast<double>(front.largest_size()) + 2)};
}

}  // namespace rulegen
