#include "rulegen/logic/pla.hpp"

#include <algorithm>
#include <utility>

#include "pla_file.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/logic/containment.hpp"
#include "rulegen/logic/minimize.hpp"

namespace rulegen {
namespace {

Cover cover_of(const Space& space, const std::vector<PlaCube>& lines) {
  Cover cover(lines.size(), space.everything());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    for (std::size_t input = 0; input < space.variables(); ++input) {
      const char symbol = lines[index].inputs[input];
      if (symbol != '-') space.toggle(cover[index], input, symbol == '0' ? 1 : 0);
    }
  }
  return cover;
}

std::vector<PlaCube> lines_of(const Space& space, const Cover& cover) {
  std::vector<PlaCube> lines;
  for (const Cube& cube : cover) {
    std::string inputs(space.variables(), '-');
    for (const std::size_t input : space.active(cube)) inputs[input] = space.allows(cube, input, 1) ? '1' : '0';
    lines.push_back({std::move(inputs)});
  }
  std::ranges::sort(lines, {}, &PlaCube::inputs);
  return lines;
}

/// Refuses a file that gives one point the output 0 and another output too.
void check_consistent(const Space& space, const PlaFile& file, std::string_view source) {
  if (file.off.empty()) return;
  const Cover off = cover_of(space, file.off);
  Budget budget(default_pla_steps);
  for (const std::vector<PlaCube>* lines : {&file.on, &file.dont_care}) {
    const Cover cubes = cover_of(space, *lines);
    if (const auto pair = meeting_pair(space, list_of(cubes), list_of(off), budget)) {
      throw InputError("{}, line {}: this cube overlaps the one on line {}, whose output is 0", source,
                       (*lines)[pair->first - cubes.data()].line, file.off[pair->second - off.data()].line);
    }
  }
  if (budget.spent()) {
    throw InputError("{}: too many cubes to check those with output 0 against the rest; use .type fd", source);
  }
}

/// Adds the points that the file does not list. False when the budget ends before all are found.
bool add_unlisted(const Space& space, const PlaFile& file, LogicFunction& function, Budget& budget) {
  const Cover off = cover_of(space, file.off);
  CubeList listed = list_of(function.on);
  for (const Cube& cube : off) listed.push_back(&cube);
  add_gaps(space, listed, space.everything(), function.dont_care, budget);
  return !budget.spent();
}

Minimized fewest_cubes(const Space& space, LogicFunction function, Budget& budget) {
  Minimized result =
      budget.within(budget.left() / 4 * 3, [&](Budget& part) { return minimize(space, function, Notation(), part); });
  if (result.proven_minimal) return result;
  function.on = std::move(result.cover);
  return {expand_and_prune(space, function, budget)};
}

}  // namespace

std::string simplify_pla(std::string_view text, std::string_view source, std::uint64_t steps) {
  PlaFile file = read_pla(text, source);
  const Space space(std::vector<std::size_t>(file.inputs, 2));
  check_consistent(space, file, source);

  Budget budget(steps);
  LogicFunction function{cover_of(space, file.on), cover_of(space, file.dont_care)};
  const bool all_dont_cares = !file.lists_off || budget.within(steps / 8, [&](Budget& part) {
    return add_unlisted(space, file, function, part);
  });
  const Minimized result = fewest_cubes(space, std::move(function), budget);

  const std::string summary =
      fmt::format("# cubes: {} before, {} after, {}\n", file.on.size(), result.cover.size(),
                  result.proven_minimal && all_dont_cares ? "proven minimal" : "the fewest found within the budget");
  file.on = lines_of(space, result.cover);
  return summary + pla_text(file);
}

}  // namespace rulegen
