#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "rulegen/logic/budget.hpp"
#include "rulegen/logic/cube.hpp"

namespace rulegen {

/// Cubes that lie elsewhere. A function that takes them as a span reorders them.
using CubeList = std::vector<const Cube*>;

CubeList list_of(const Cover& cover);

/// Whether every point of `region` lies in one of `cubes`. False, too, when the budget ends before that is shown.
bool covers(const Space& space, std::span<const Cube*> cubes, const Cube& region, Budget& budget);

/// Appends to `gaps` the part of `region` that lies in none of `cubes`; only some of it when the budget ends.
void add_gaps(const Space& space, std::span<const Cube*> cubes, const Cube& region, Cover& gaps, Budget& budget);

/// A cube of each list, such that the two meet. None, too, when the budget ends before they are found.
std::optional<std::pair<const Cube*, const Cube*>> meeting_pair(const Space& space, const CubeList& ones,
                                                                const CubeList& others, Budget& budget);

}  // namespace rulegen
