#include "rulegen/logic/cube.hpp"

#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

/// Each literal is full, one state or a random set, so that all outcomes are common.
Cube random_wide_cube(const Space& space, Random& random) {
  Cube cube = space.everything();
  for (std::size_t variable = 0; variable < space.variables(); ++variable) {
    if (!random.chance(2.0 / static_cast<double>(space.variables()))) continue;
    const std::size_t kept = random.below(space.states(variable));
    const double share = random.chance(0.7) ? 1 : 0.5;
    for (std::size_t state = 0; state < space.states(variable); ++state) {
      if (state != kept && random.chance(share)) space.toggle(cube, variable, state);
    }
  }
  return cube;
}

template <class Test>
bool in_some_state(const Space& space, std::size_t variable, Test test) {
  for (std::size_t state = 0; state < space.states(variable); ++state) {
    if (test(state)) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("Operations on whole words agree with state by state, for literals that span words") {
  Random random(1);
  int disjoint = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<std::size_t> states(1 + random.below(trial % 4 == 0 ? 100 : 6));
    for (std::size_t& count : states) count = 1 + random.below(random.chance(0.2) ? 200 : 4);
    const Space space(states);
    const Cube one = random_wide_cube(space, random);
    const Cube other = random_wide_cube(space, random);

    bool meet = true;
    Space::Variables beyond;
    for (std::size_t v = 0; v < states.size(); ++v) {
      meet &= in_some_state(space, v, [&](auto s) { return space.allows(one, v, s) && space.allows(other, v, s); });
      if (in_some_state(space, v, [&](auto s) { return space.allows(one, v, s) && !space.allows(other, v, s); })) {
        beyond.push_back(v);
      }
    }
    disjoint += meet ? 0 : 1;
    REQUIRE(space.meet(one, other) == meet);
    REQUIRE((space.variables_beyond(one, other) == beyond));
    REQUIRE(space.count_beyond(one, other) == beyond.size());
    REQUIRE(contains(other, one) == beyond.empty());

    const std::size_t v = random.below(states.size());
    Cube flipped = one;
    for (std::size_t state = 0; state < states[v]; ++state) space.toggle(flipped, v, state);
    REQUIRE((space.negated(one, v) == flipped));
  }
  CHECK(disjoint > 100);
}
