#include "plan.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace rulegen {

std::uint64_t Plan::rank_work(int rank) const {
  std::uint64_t total = 0;
  for (const std::size_t island : layout.islands_of(rank)) total += work[island];
  return total;
}

Plan make_plan(const Archipelago& archipelago, int ranks) {
  const IslandOptions& islands = archipelago.islands;
  if (islands.count == IslandOptions::automatic) throw std::invalid_argument("islands.count is still auto");
  Plan plan;
  plan.options = options_per_island(islands, archipelago.search);
  for (const SearchOptions& options : plan.options) {
    plan.work.push_back(std::max<std::uint64_t>(1, work_per_generation(archipelago.problem, options)));
  }
  plan.links = islands.migrants == 0 ? Links(islands.count) : links_of(islands, archipelago.seed);
  plan.layout = balanced_layout(plan.work, ranks);
  plan.generations = islands.generations;
  if (islands.work > 0) {
    const std::uint64_t affordable = islands.work / std::reduce(plan.work.begin(), plan.work.end());
    plan.generations = std::clamp<std::uint64_t>(affordable, 1, islands.generations);
  }
  return plan;
}

}  // namespace rulegen
