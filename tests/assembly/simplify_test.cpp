#include "rulegen/assembly/simplify.hpp"

#include <algorithm>

#include "logic/points.hpp"
#include "rule_worlds.hpp"
#include "support/catch.hpp"

using namespace rulegen;
using namespace rulegen::test;

namespace {

constexpr std::uint64_t ample_steps = 1'000'000'000;

RuleBase simplest(const RuleBase& base) { return simplify(base, defaults<RuleLimits>(), ample_steps).base; }

Points rows_of_class(const World& world, const RuleBase& base, ClassId wanted) {
  const std::vector<ClassId> classes = world.classes_by(base);
  Points rows = 0;
  for (std::size_t row = 0; row < classes.size(); ++row) rows |= Points{classes[row] == wanted} << row;
  return rows;
}

/// The rows and the size of every rule that a world of two columns allows, the broadest first.
std::vector<PricedPoints> every_rule(const World& world) {
  auto tests = world.tests;
  for (auto& column : tests) column.emplace_back();
  std::vector<PricedPoints> rules;
  for (const auto& first : tests[0]) {
    for (const auto& second : tests[1]) {
      Rule rule{first, "A"};
      rule.premises.insert(rule.premises.end(), second.begin(), second.end());
      rules.push_back({rows_of_class(world, {{rule}, "B"}, 0), rule.size()});
    }
  }
  std::ranges::sort(rules, {},
                    [](const PricedPoints& rule) { return std::pair(-std::popcount(rule.points), rule.price); });
  return rules;
}

/// The fewest premises with which rules of one class could stand for those from `first` to before `end`.
std::size_t cheapest_run(const World& world, std::vector<PricedPoints> rules, const RuleBase& base, std::size_t first,
                         std::size_t end, std::size_t max_premises) {
  const ClassId then = base.rules[first].then.name()[0] - 'A';
  RuleBase without = base;
  without.rules.erase(without.rules.begin() + first, without.rules.begin() + end);
  RuleBase everywhere = base;
  everywhere.rules[first].premises.clear();
  const Points right = rows_of_class(world, base, then);
  const Points forbidden = rows_of_class(world, everywhere, then) & ~right;
  std::erase_if(rules, [&](auto& rule) { return (rule.points & forbidden) != 0 || rule.price > max_premises; });
  return cheapest_by_brute_force(rules, right & ~rows_of_class(world, without, then), base.size() - without.size() + 1);
}

RuleLimits tightest_limits_of(const RuleBase& base) {
  auto limits = defaults<RuleLimits>();
  limits.max_total_premises = base.size();
  limits.max_rules = base.rules.size();
  limits.max_premises = std::ranges::max(base.rules, {}, &Rule::size).size();
  limits.grouped = true;
  limits.grouped = limits.allow(base);
  return limits;
}

}  // namespace

TEST_CASE("Premises on one column collapse, and come in reading order") {
  CHECK(simplest({{{{below("x", 5), below("x", 10)}, "A"}}, "B"}) == RuleBase{{{{below("x", 5)}, "A"}}, "B"});
  CHECK(simplest({{{{below("x", 3), from("x", 5)}, "A"}}, "B"}) == RuleBase{{}, "B"});
  CHECK(simplest({{{{among("c", {"a"}), among("c", {"b"})}, "A"}}, "B"}) == RuleBase{{}, "B"});
  CHECK(simplest({{{{below("x10", 9), except("c", {"10"}), from("x2", 1), from("x10", 2), except("c", {"9"})}, "A"}},
                  "B"}) ==
        RuleBase{{{{except("c", {"9", "10"}), from("x2", 1), from("x10", 2), below("x10", 9)}, "A"}}, "B"});
}

TEST_CASE("Odd rules that a user may write are refused or left no larger") {
  CHECK_THROWS_WITH(simplest({{{{below("x", 5), among("x", {"a"})}, "A"}}, "B"}), Says("both as a number and"));
  CHECK(simplest({{{{except("c", {})}, "A"}}, "B"}).size() == 0);
}

TEST_CASE("Touching ranges join, and the changes are listed") {
  const Rule low{{from("x", 2), below("x", 5)}, "A"};
  const Rule high{{from("x", 5), below("x", 8)}, "A"};
  const Rule other{{from("y", 1)}, "C"};
  const Rule joined{{from("x", 2), below("x", 8)}, "A"};
  const Simplified result = simplify({{low, high, other}, "B"}, defaults<RuleLimits>(), ample_steps);
  CHECK(result.base == RuleBase{{joined, other}, "B"});
  CHECK(result.changes.removed == std::vector{low, high});
  CHECK(result.changes.added == std::vector{joined});
  CHECK(result.changes.rules_before == 3);
  CHECK(result.changes.premises_before == 5);
  CHECK(result.changes.proven_minimal);
}

TEST_CASE("A missing cell and an unseen category are states, not don't-cares") {
  CHECK(simplest({{{{below("x", 5)}, "A"}, {{from("x", 5)}, "A"}}, "B"}) ==
        RuleBase{{{{{"x", Op::present}}, "A"}}, "B"});
  CHECK(simplest({{{{below("x", 5, true)}, "A"}, {{from("x", 5)}, "A"}}, "B"}) == RuleBase{{}, "A"});
  const RuleBase two_seen{{{{among("c", {"a"}, true)}, "A"}, {{among("c", {"b"})}, "C"}}, "B"};
  CHECK(simplest(two_seen) == two_seen);
}

TEST_CASE("Rows that an earlier rule takes are don't-cares") {
  CHECK(simplest({{{{below("x", 2)}, "C"}, {{from("x", 2), below("x", 5)}, "A"}}, "B"}) ==
        RuleBase{{{{below("x", 2)}, "C"}, {{below("x", 5)}, "A"}}, "B"});
}

TEST_CASE("Rules merge across another class only where it does not overlap") {
  const Rule low{{from("x", 2), below("x", 5)}, "A"};
  const Rule high{{from("x", 5), below("x", 8)}, "A"};
  CHECK(simplest({{low, {{from("x", 9), from("y", 1)}, "C"}, high}, "B"}).size() == 4);
  CHECK(simplest({{low, {{from("y", 1)}, "C"}, high}, "B"}).rules.size() == 3);
}

TEST_CASE("Rules do not merge into one that is too long") {
  const RuleBase base{{{{among("c", {"a"}), from("x", 1)}, "A"}, {{among("c", {"b"}), from("x", 1)}, "A"}}, "B"};
  CHECK(simplest(base).size() == 3);
  CHECK(simplify(base, tightest_limits_of(base), ample_steps).base == base);
}

TEST_CASE("On any budget the result gives every possible row its class, is no larger and keeps the limits") {
  const World world({3, 2, 1}, {3});
  Random random(2);
  std::size_t before = 0;
  std::size_t after = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const RuleBase base = world.random_base(1 + random.below(12), 2 + trial % 2, random);
    const RuleLimits limits = tightest_limits_of(base);
    const Simplified result = simplify(base, limits, random.below(std::size_t{1} << random.below(25)));
    REQUIRE((world.classes_by(result.base) == world.classes_by(base)));
    REQUIRE(limits.allow(result.base));
    const auto size_of = [](const std::vector<Rule>& rules) { return RuleBase{rules}.size(); };
    REQUIRE(base.size() - size_of(result.changes.removed) + size_of(result.changes.added) == result.base.size());
    before += base.size();
    after += result.base.size();
  }
  CHECK(after < before * 2 / 3);
}

TEST_CASE("In a proven result, each run of one class is as small as brute force finds") {
  const auto world = GENERATE(World({4}, {3}), World({3, 3}, {}), World({}, {3, 3}));
  const std::vector<PricedPoints> rules = every_rule(world);
  Random random(3);
  int proven = 0;
  for (int trial = 0; trial < 300; ++trial) {
    RuleBase base = world.random_base(2 + random.below(7), 1 + trial % 3, random);
    if (trial % 3 == 0) base.otherwise = world.classes[1];
    const RuleLimits limits = trial % 2 == 0 ? tightest_limits_of(base) : defaults<RuleLimits>();
    const Simplified result = simplify(base, limits, ample_steps);
    if (!result.changes.proven_minimal) continue;
    ++proven;
    const std::vector<Rule>& list = result.base.rules;
    for (std::size_t first = 0, end = 0; first < list.size(); first = end) {
      std::size_t size = 0;
      while (end < list.size() && list[end].then == list[first].then) size += list[end++].size();
      REQUIRE(cheapest_run(world, rules, result.base, first, end, limits.max_premises) == size);
    }
  }
  CHECK(proven > 290);
}

TEST_CASE("A rule base of 2048 premises on 300 columns loses its redundancy") {
  Random random(4);
  RuleBase base{{}, "default"};
  for (int index = 0; index < 256; ++index) {
    Rule rule{{}, std::to_string(index % 26)};
    while (rule.size() < 4) rule.premises.push_back(from(std::to_string(random.below(300)), random.unit()));
    base.rules.push_back(rule);
  }
  const RuleBase once = base;
  base.rules.insert(base.rules.end(), once.rules.begin(), once.rules.end());
  const Simplified result = simplify(base, defaults<RuleLimits>(), ample_steps);
  CHECK(result.base.size() <= once.size());
  CHECK_FALSE(result.changes.proven_minimal);
}
