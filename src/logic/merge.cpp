#include <algorithm>
#include <map>
#include <utility>

#include "rulegen/logic/primes.hpp"

namespace rulegen {
namespace {

/// Each cube, with whether it has merged.
using Subgroup = std::map<Cube, bool>;
/// By the number of inactive variables, then of positive ones.
using Groups = std::map<std::pair<std::size_t, std::size_t>, Subgroup>;

Groups groups_of(const Space& space, const Cover& cubes) {
  Groups groups;
  for (const Cube& cube : cubes) {
    const auto active = space.active(cube);
    const auto positives =
        std::ranges::count_if(active, [&](auto variable) { return !space.allows(cube, variable, 0); });
    groups[{space.variables() - active.size(), positives}].emplace(cube, false);
  }
  return groups;
}

/// A cube's partner has one more positive literal and is otherwise the same, so it is looked up, not searched for.
bool merge_adjacent(const Space& space, Subgroup& lower, Subgroup& upper, Subgroup& results, Budget& budget) {
  for (auto& [cube, merged] : lower) {
    for (const std::size_t variable : space.active(cube)) {
      if (!space.allows(cube, variable, 0)) continue;
      if (!budget.spend(2 * steps_to_store(space))) return false;
      const auto partner = upper.find(space.negated(cube, variable));
      if (partner == upper.end()) continue;
      merged = partner->second = true;
      results.try_emplace(space.raised(cube, variable), false);
    }
  }
  return true;
}

}  // namespace

std::optional<Cover> grouped_merge(const Space& space, const Cover& cubes, Budget& budget) {
  if (!budget.spend(cubes.size() * steps_to_store(space))) return std::nullopt;
  Groups groups = groups_of(space, cubes);
  Cover unmerged;
  for (; !groups.empty(); groups.erase(groups.begin())) {
    auto& [place, subgroup] = *groups.begin();
    const auto [inactive, positives] = place;
    const auto upper = groups.find({inactive, positives + 1});
    if (upper != groups.end() &&
        !merge_adjacent(space, subgroup, upper->second, groups[{inactive + 1, positives}], budget)) {
      return std::nullopt;
    }
    for (const auto& [cube, merged] : subgroup) {
      if (!merged) unmerged.push_back(cube);
    }
  }
  return unmerged;
}

Cover join_neighbours(const Space& space, Cover cubes, Budget& budget) {
  for (std::size_t variable = 0; variable < space.variables(); ++variable) {
    if (!budget.spend(cubes.size() * steps_to_store(space))) break;
    std::map<Cube, Cube> by_other_variables;
    for (const Cube& cube : cubes) {
      Cube& joined = by_other_variables.try_emplace(space.raised(cube, variable), cube).first->second;
      joined = supercube(joined, cube);
    }
    cubes.clear();
    for (auto& [rest, joined] : by_other_variables) cubes.push_back(std::move(joined));
  }
  return cubes;
}

}  // namespace rulegen
