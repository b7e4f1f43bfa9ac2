#include "rulegen/assembly/equivalence.hpp"

#include "rule_worlds.hpp"
#include "support/catch.hpp"

using namespace rulegen;
using namespace rulegen::test;

namespace {

void edit_at_random(RuleBase& base, const World& world, Random& random) {
  Rule& rule = random.pick(base.rules);
  const std::size_t edit = random.below(6);
  if (edit == 0) rule.then = random.pick(world.classes);
  if (edit == 1) rule.premises.pop_back();
  if (edit == 2) random.pick(rule.premises) = random.pick(random.pick(world.tests)).front();
  if (edit == 3) {
    FlatPremise flat = rule.premises.front().flat();
    flat.or_missing = !flat.or_missing;
    rule.premises.front() = Premise(flat);
  }
  if (edit == 4) std::swap(rule, random.pick(base.rules));
  if (edit == 5) base.otherwise = random.pick(world.classes);
}

}  // namespace

TEST_CASE("The equivalence check agrees with evaluating every possible row") {
  const World world({3, 1}, {3});
  Random random(1);
  int same = 0;
  constexpr int trials = 3000;
  for (int trial = 0; trial < trials; ++trial) {
    const RuleBase base = world.random_base(1 + random.below(12), 3, random);
    RuleBase edited = base;
    edit_at_random(edited, world, random);
    const bool expected = world.classes_by(base) == world.classes_by(edited);
    REQUIRE(check_equivalence(base, edited, 1'000'000'000) == (expected ? Equivalence::same : Equivalence::different));
    same += expected ? 1 : 0;
  }
  CHECK(same > trials / 5);
  CHECK(same < trials * 4 / 5);
}

TEST_CASE("The equivalence check says when it could not decide") {
  const RuleBase split{{{{below("x", 1), from("y", 1)}, "A"}, {{from("x", 1, true), from("y", 1)}, "A"}}, "B"};
  const RuleBase joined{{{{from("y", 1)}, "A"}}, "B"};
  CHECK(check_equivalence(split, joined, 0) == Equivalence::undecided);
  CHECK(check_equivalence(split, joined, 10'000) == Equivalence::same);
}
