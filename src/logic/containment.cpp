#include "rulegen/logic/containment.hpp"

#include <algorithm>
#include <iterator>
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
    space.remove_states(region, variable, outside);
  }
  return false;
}

/// Most regions that are not covered have gaps all over, and stepping out of each cube in turn reaches one.
bool has_easy_gap(const Space& space, std::span<const Cube*> cubes, Cube region, Budget& budget) {
  for (const Cube* cube : cubes) {
    if (!budget.spend(space.words() + 1)) return false;
    if (!space.meet(*cube, region)) continue;
    budget.spend(2 * space.words() + 15);
    const auto ways_out = space.variables_beyond(region, *cube);
    if (ways_out.empty()) return false;
    space.remove_states(region, ways_out.front(), *cube);
  }
  return true;
}

CubeList allowing(const Space& space, const CubeList& cubes, std::size_t variable, std::size_t state) {
  CubeList found;
  std::ranges::copy_if(cubes, std::back_inserter(found),
                       [&](auto* cube) { return space.allows(*cube, variable, state); });
  return found;
}

/// The lists split by the states of the first variable that leaves clearly fewer pairs to compare; none if none does.
std::vector<std::pair<CubeList, CubeList>> split_lists(const Space& space, const CubeList& ones, const CubeList& others,
                                                       Budget& budget) {
  const std::size_t cubes = ones.size() + others.size();
  const std::size_t pairs = ones.size() * others.size();
  for (std::size_t variable = 0; variable < space.variables() && (variable + 8) * cubes < pairs; ++variable) {
    std::vector<std::pair<CubeList, CubeList>> parts;
    std::size_t pairs_left = 0;
    for (std::size_t state = 0; state < space.states(variable) && budget.spend(4 * cubes); ++state) {
      parts.emplace_back(allowing(space, ones, variable, state), allowing(space, others, variable, state));
      pairs_left += parts.back().first.size() * parts.back().second.size();
    }
    if (budget.spent() || pairs_left < pairs / 4 * 3) return parts;
  }
  return {};
}

}  // namespace

CubeList list_of(const Cover& cover) {
  CubeList list;
  list.reserve(cover.size());
  for (const Cube& cube : cover) list.push_back(&cube);
  return list;
}

bool covers(const Space& space, std::span<const Cube*> cubes, const Cube& region, Budget& budget) {
  if (has_easy_gap(space, cubes, region, budget)) return false;
  return visit_gaps(space, cubes, region, budget, [](const Cube& /*gap*/) { return false; });
}

void add_gaps(const Space& space, std::span<const Cube*> cubes, const Cube& region, Cover& gaps, Budget& budget) {
  visit_gaps(space, cubes, region, budget, [&](const Cube& gap) {
    gaps.push_back(gap);
    return budget.spend(steps_to_store(space));
  });
}

std::optional<std::pair<const Cube*, const Cube*>> meeting_pair(const Space& space, const CubeList& ones,
                                                                const CubeList& others, Budget& budget) {
  const auto parts = split_lists(space, ones, others, budget);
  for (const auto& [part_of_ones, part_of_others] : parts) {
    if (const auto pair = meeting_pair(space, part_of_ones, part_of_others, budget)) return pair;
  }
  if (!parts.empty() || !budget.spend(ones.size() * others.size() * space.words())) return std::nullopt;
  for (const Cube* one : ones) {
    const auto other = std::ranges::find_if(others, [&](const Cube* cube) { return space.meet(*one, *cube); });
    if (other != others.end()) return std::pair(one, *other);
  }
  return std::nullopt;
}

}  // namespace rulegen
