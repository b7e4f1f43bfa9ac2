#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "rulegen/logic/cube.hpp"

// Brute force over the points of a small space.
namespace rulegen::test {

/// A bit for each point of a space that has at most 64.
using Points = std::uint64_t;

inline Points points_of(const Space& space, const Cube& cube) {
  Points points = 1;
  std::size_t stride = 1;
  for (std::size_t variable = 0; variable < space.variables(); stride *= space.states(variable++)) {
    Points extended = 0;
    for (std::size_t state = 0; state < space.states(variable); ++state) {
      if (space.allows(cube, variable, state)) extended |= points << (state * stride);
    }
    points = extended;
  }
  return points;
}

inline Points points_of(const Space& space, const Cover& cover) {
  Points points = 0;
  for (const Cube& cube : cover) points |= points_of(space, cube);
  return points;
}

inline Cover every_cube(const Space& space) {
  Cover cubes{space.everything()};
  for (std::size_t variable = 0; variable < space.variables(); ++variable) {
    for (std::size_t state = 0; state < space.states(variable); ++state) {
      for (Cube cube : Cover(cubes)) {
        space.toggle(cube, variable, state);
        if (points_of(space, cube) != 0) cubes.push_back(cube);
      }
    }
  }
  return cubes;
}

struct PricedPoints {
  Points points;
  std::size_t price;
};

/// The least price of sets that hold all of `wanted`, or `limit` if that is less.
inline std::size_t cheapest_by_brute_force(const std::vector<PricedPoints>& sets, Points wanted, std::size_t limit) {
  if (wanted == 0) return 0;
  std::vector<PricedPoints> tried;
  for (const PricedPoints& set : sets) {
    if ((set.points & wanted & -wanted) == 0 || set.price >= limit) continue;
    const Points left = wanted & ~set.points;
    const auto as_good = [&](auto& other) { return other.price <= set.price && (wanted & ~other.points & ~left) == 0; };
    if (std::ranges::any_of(tried, as_good)) continue;
    tried.push_back(set);
    limit = set.price + cheapest_by_brute_force(sets, left, limit - set.price);
  }
  return limit;
}

}  // namespace rulegen::test
