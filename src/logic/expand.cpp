#include <algorithm>
#include <utility>

#include "rulegen/logic/containment.hpp"
#include "rulegen/logic/minimize.hpp"
#include "rulegen/logic/primes.hpp"

namespace rulegen {
namespace {

CubeList cubes_and_dont_cares(const Cover& cubes, const Cover& dont_care) {
  CubeList list = list_of(cubes);
  for (const Cube& cube : dont_care) list.push_back(&cube);
  return list;
}

/// The largest cubes come first, since they absorb the most.
Cover expanded_cubes(const Space& space, Cover cubes, const Cover& dont_care, Budget& budget) {
  std::ranges::stable_sort(cubes, {}, [&](const Cube& cube) { return space.count_beyond(space.everything(), cube); });
  CubeList allowed = cubes_and_dont_cares(cubes, dont_care);
  Cover expanded;
  for (Cube& cube : cubes) {
    if (budget.spend(expanded.size() * (space.words() + 1))) {
      if (std::ranges::any_of(expanded, [&](const Cube& other) { return contains(other, cube); })) continue;
      for (const std::size_t variable : space.active(cube)) {
        if (budget.spent()) break;
        if (covers(space, allowed, space.negated(cube, variable), budget)) cube = space.raised(cube, variable);
      }
    }
    expanded.push_back(cube);
  }
  return expanded;
}

/// The smallest cubes, which come last, go first.
Cover needed_cubes(const Space& space, const Cover& cubes, const Cover& dont_care, Budget& budget) {
  CubeList others = cubes_and_dont_cares(cubes, dont_care);
  Cover needed;
  for (std::size_t index = cubes.size(); index-- > 0;) {
    const Cube& cube = cubes[index];
    if (budget.spend(others.size())) {
      std::erase(others, &cube);
      if (covers(space, others, cube, budget)) continue;
      others.push_back(&cube);
    }
    needed.push_back(cube);
  }
  return needed;
}

}  // namespace

Cover expand_and_prune(const Space& space, const LogicFunction& function, Budget& budget) {
  Cover cubes =
      budget.within(budget.left() / 4, [&](Budget& part) { return join_neighbours(space, function.on, part); });
  cubes = budget.within(budget.left() / 4 * 3, [&](Budget& part) {
    return expanded_cubes(space, std::move(cubes), function.dont_care, part);
  });
  return needed_cubes(space, cubes, function.dont_care, budget);
}

}  // namespace rulegen
