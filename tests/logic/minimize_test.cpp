#include "rulegen/logic/minimize.hpp"

#include <algorithm>

#include "points.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/logic/containment.hpp"
#include "rulegen/logic/primes.hpp"
#include "rulegen/logic/set_cover.hpp"
#include "support/catch.hpp"

using namespace rulegen;
using namespace rulegen::test;

namespace {

constexpr std::uint64_t plenty = 1'000'000'000;

struct SmallSpace {
  explicit SmallSpace(const std::vector<std::size_t>& states) : space(states), cubes(every_cube(space)) {
    for (const Cube& cube : cubes) points.push_back(points_of(space, cube));
  }

  /// Small cubes are favoured, or nearly every function would be true everywhere.
  Cover random_cover(std::size_t count, Random& random) const {
    Cover cover;
    while (cover.size() < count) {
      const std::size_t index = random.below(cubes.size());
      if (random.below(std::popcount(points[index])) < 2) cover.push_back(cubes[index]);
    }
    return cover;
  }

  Cover primes_by_brute_force(Points allowed) const {
    std::vector<std::size_t> implicants;
    for (std::size_t index = 0; index < cubes.size(); ++index) {
      if ((points[index] & ~allowed) == 0) implicants.push_back(index);
    }
    Cover primes;
    for (const std::size_t index : implicants) {
      const auto larger = [&](std::size_t other) { return other != index && (points[index] & ~points[other]) == 0; };
      if (std::ranges::none_of(implicants, larger)) primes.push_back(cubes[index]);
    }
    std::sort(primes.begin(), primes.end());
    return primes;
  }

  Space space;
  Cover cubes;
  std::vector<Points> points;
};

const SmallSpace& small_space(int trial) {
  static const std::vector<SmallSpace> spaces{SmallSpace({2, 2, 2, 2}), SmallSpace({2, 2, 2, 2, 2}),
                                              SmallSpace({3, 4, 3}), SmallSpace({5, 2, 3})};
  return spaces[trial % spaces.size()];
}

Cube binary_cube(const Space& space, std::string_view symbols) {
  Cube cube = space.everything();
  for (std::size_t variable = 0; variable < symbols.size(); ++variable) {
    if (symbols[variable] != '-') space.toggle(cube, variable, symbols[variable] == '0' ? 1 : 0);
  }
  return cube;
}

}  // namespace

TEST_CASE("The grouped merge joins neighbours, and only consensus finds the primes of unequal terms") {
  const Space space(std::vector<std::size_t>(3, 2));
  const auto cover = [&](std::initializer_list<const char*> terms) {
    Cover cubes;
    for (const char* term : terms) cubes.push_back(binary_cube(space, term));
    return cubes;
  };
  Budget budget(plenty);
  CHECK((grouped_merge(space, cover({"100", "101", "11-", "000"}), budget) == cover({"-00", "1--"})));
  const Cover unequal = cover({"011", "11-"});
  CHECK((grouped_merge(space, unequal, budget) == unequal));
  CHECK(std::ranges::is_permutation(primes_of(space, unequal, budget).value(), cover({"11-", "-11"})));
}

TEST_CASE("The primes are those that brute force finds") {
  Random random(2);
  for (int trial = 0; trial < 400; ++trial) {
    const SmallSpace& small = small_space(trial);
    const Cover cover = small.random_cover(random.below(12), random);
    Budget budget(plenty);
    REQUIRE((primes_of(small.space, cover, budget) == small.primes_by_brute_force(points_of(small.space, cover))));
  }
}

TEST_CASE("Gaps are exactly the uncovered points") {
  Random random(3);
  for (int trial = 0; trial < 1000; ++trial) {
    const SmallSpace& small = small_space(trial);
    const Cover cover = small.random_cover(random.below(20), random);
    const Cube& region = random.pick(small.cubes);
    const Points uncovered = points_of(small.space, region) & ~points_of(small.space, cover);
    Budget budget(plenty);
    CubeList list = list_of(cover);
    Cover gaps;
    add_gaps(small.space, list, region, gaps, budget);
    REQUIRE(points_of(small.space, gaps) == uncovered);
    REQUIRE(covers(small.space, list, region, budget) == (uncovered == 0));
  }
}

TEST_CASE("One meeting pair is found among many that do not meet") {
  const SmallSpace& small = small_space(1);
  Random random(7);
  for (int trial = 0; trial < 50; ++trial) {
    const Points side = random();
    Cover inside;
    Cover outside;
    for (const Cube& cube : small.random_cover(300, random)) {
      if ((points_of(small.space, cube) & ~side) == 0) inside.push_back(cube);
      if ((points_of(small.space, cube) & side) == 0) outside.push_back(cube);
    }
    Budget budget(plenty);
    REQUIRE_FALSE(meeting_pair(small.space, list_of(inside), list_of(outside), budget).has_value());
    inside.push_back(random.pick(outside));
    const auto pair = meeting_pair(small.space, list_of(inside), list_of(outside), budget);
    REQUIRE((pair && pair->first == &inside.back() && small.space.meet(*pair->first, *pair->second)));
  }
}

TEST_CASE("On any budget a cover is equivalent and no larger, and when proven it is as small as brute force finds") {
  Random random(4);
  int cut_short = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const SmallSpace& small = small_space(trial);
    const LogicFunction function{small.random_cover(random.below(14), random),
                                 small.random_cover(random.below(3), random)};
    const Points dont_care = points_of(small.space, function.dont_care);
    const Points on = points_of(small.space, function.on) & ~dont_care;
    std::vector<PricedPoints> primes;
    for (const Cube& prime : small.primes_by_brute_force(on | dont_care)) {
      primes.push_back({points_of(small.space, prime), 1});
    }
    const std::size_t fewest = cheapest_by_brute_force(primes, on, function.on.size());

    for (const std::uint64_t steps : {plenty, random.below(60'000), random.below(6'000)}) {
      Budget budget(steps);
      Budget other_budget(steps);
      const Minimized exact = minimize(small.space, function, Notation(), budget);
      for (const Cover& cover : {exact.cover, expand_and_prune(small.space, function, other_budget)}) {
        REQUIRE((points_of(small.space, cover) & ~dont_care) == on);
        REQUIRE(cover.size() <= function.on.size());
      }
      if (steps == plenty) REQUIRE(exact.proven_minimal);
      if (exact.proven_minimal) REQUIRE(exact.cover.size() == fewest);
      cut_short += exact.proven_minimal ? 0 : 1;
    }
  }
  CHECK(cut_short > 100);
}

TEST_CASE("A weighted cover is valid on any budget, and when proven it is as light as brute force finds") {
  Random random(5);
  for (int trial = 0; trial < 400; ++trial) {
    std::vector<PricedPoints> columns(8 + random.below(14));
    std::vector<std::uint32_t> weights;
    for (PricedPoints& column : columns) column.price = weights.emplace_back(trial % 2 == 0 ? 1 : random.below(9));
    std::vector<ChartLine> rows(20 + random.below(44));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      for (int pick = 0; pick < 4; ++pick) random.pick(columns).points |= Points{1} << row;
      for (std::uint32_t column = 0; column < columns.size(); ++column) {
        if ((columns[column].points >> row & 1) != 0) rows[row].push_back(column);
      }
    }
    const Points all = (Points{1} << rows.size()) - 1;
    const std::size_t lightest = cheapest_by_brute_force(columns, all, 1000);

    for (const std::uint64_t steps : {plenty, random.below(300'000), std::uint64_t{0}}) {
      Budget budget(steps);
      const CoverChoice choice = lightest_cover(rows, weights, budget);
      PricedPoints total{};
      for (const auto column : choice.columns)
        total = {total.points | columns[column].points, total.price + weights[column]};
      REQUIRE(total.points == all);
      if (steps == plenty) REQUIRE(choice.proven_minimal);
      if (choice.proven_minimal) REQUIRE(total.price == lightest);
    }
  }
}

TEST_CASE("Branching proves a cover that no bound can: the 27 points of a Steiner triple system need 18") {
  // The lines of the affine space over GF(3) in three dimensions. The largest set of points with no line has 9.
  const auto on_a_line = [](unsigned a, unsigned b, unsigned c) {
    return (a + b + c) % 3 == 0 && (a / 3 + b / 3 + c / 3) % 3 == 0 && (a / 9 + b / 9 + c / 9) % 3 == 0;
  };
  std::vector<ChartLine> rows;
  for (std::uint32_t triple = 0; triple < 27 * 27 * 27; ++triple) {
    const ChartLine row{triple / 729, triple / 27 % 27, triple % 27};
    if (row[0] < row[1] && row[1] < row[2] && on_a_line(row[0], row[1], row[2])) rows.push_back(row);
  }
  Budget budget(plenty);
  const CoverChoice choice = lightest_cover(rows, std::vector<std::uint32_t>(27, 1), budget);
  CHECK(choice.columns.size() == 18);
  CHECK(choice.proven_minimal);
}
