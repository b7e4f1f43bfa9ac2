#include "rulegen/logic/containment.hpp"

#include <limits>
#include <utility>

namespace rulegen {
namespace {

struct Overlap {
  std::span<const Cube*> cubes;    ///< Those that meet the region.
  const Cube* tightest = nullptr;  ///< The one that the region leaves in the fewest variables.
  std::size_t beyond = std::numeric_limits<std::size_t>::max();
};

/// Moves the cubes that meet `region` to the front. Stops early at one that contains it.
Overlap overlap_of(const Space& space, std::span<const Cube*> cubes, const Cube& region) {
  Overlap overlap;
  std::size_t meeting = 0;
  for (const Cube*& cube : cubes) {
    if (!space.meet(*cube, region)) continue;
    const std::size_t beyond = space.count_beyond(region, *cube);
    if (beyond < overlap.beyond) {
      overlap.beyond = beyond;
      overlap.tightest = cube;
    }
    if (beyond == 0) break;
    std::swap(cube, cubes[meeting++]);
  }
  overlap.cubes = cubes.first(meeting);
  return overlap;
}

/// Splits `region` until each piece lies in a cube or meets none, and hands the latter to `on_gap`. Returns false as
/// soon as that does, or the budget ends. Splitting on the tightest cube follows forced choices first.
template <class OnGap>
bool visit_gaps(const Space& space, std::span<const Cube*> cubes, Cube region, Budget& budget, OnGap on_gap) {
  while (budget.spend(cubes.size() * (space.words() + 3) + 4 * space.words() + 30)) {
    const Overlap overlap = overlap_of(space, cubes, region);
    if (overlap.beyond == 0) return true;
    if (overlap.tightest == nullptr) return on_gap(region);
    cubes = overlap.cubes;
    const std::size_t variable = space.variables_beyond(region, *overlap.tightest).front();
    const Cube outside = space.without_literal(region, variable, *overlap.tightest);
    if (!visit_gaps(space, cubes, outside, budget, on_gap)) return false;
    region = space.without_literal(region, variable, outside);
  }
  return false;
}

}  // namespace

CubeList list_of(const Cover& cover) {
  CubeList list;
  list.reserve(cover.size());
  for (const Cube& cube : cover) list.push_back(&cube);
  return list;
}

bool covers(const Space& space, std::span<const Cube*> cubes, const Cube& region, Budget& budget) {
  return visit_gaps(space, cubes, region, budget, [](const Cube& /*gap*/) { return false; });
}

void add_gaps(const Space& space, std::span<const Cube*> cubes, const Cube& region, Cover& gaps, Budget& budget) {
  visit_gaps(space, cubes, region, budget, [&](const Cube& gap) {
    gaps.push_back(gap);
    return budget.spend(steps_to_store(space));
  });
}

}  // namespace rulegen
