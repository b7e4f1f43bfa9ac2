#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/search/options.hpp"

namespace rulegen {

enum class Topology { none, ring, two_way_ring, star, torus, hypercube, complete, random_regular, custom };

/// The `islands.` settings, and the budget.
struct IslandOptions {
  /// `auto`. Before anything else uses the options, replace it with Job::cpus, or with the first start's count.
  static constexpr std::size_t automatic = 0;
  static constexpr std::size_t max_count = 16384;

  std::size_t count;
  Topology topology;
  std::size_t degree;
  std::vector<std::string> edges;
  std::uint64_t interval;
  std::size_t migrants;
  Emigrants emigrants;
  Replaced replaced;
  std::vector<std::string> variants;
  std::uint64_t generations;  ///< `search.generations`, which may change on resuming.
  std::uint64_t work;         ///< `search.work`, likewise; 0 for no cap.

  void declare(SettingTable& table);
};

/// Each island's settings: `search` with its variant applied. Throws InputError for a bad variant.
std::vector<SearchOptions> options_per_island(const IslandOptions& islands, const SearchOptions& search);

/// Throws the InputError that the search would, so that a bad topology or variant is known before training.
void check_islands(const IslandOptions& islands, const SearchOptions& search);

}  // namespace rulegen
