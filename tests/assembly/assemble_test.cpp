#include "rulegen/assembly/assemble.hpp"

#include <atomic>
#include <numeric>

#include "rule_worlds.hpp"
#include "rulegen/core/parallel.hpp"
#include "support/catch.hpp"

using namespace rulegen;
using namespace rulegen::test;

namespace {

/// A front with a member of each size from 0, whose held-out fidelities are given. Each rule has its own column.
class MadeFront {
 public:
  explicit MadeFront(std::vector<double> held_out, std::size_t rules_per_class = 1000)
      : held_out_(std::move(held_out)), table_{.rows = held_out_.size()} {
    RuleBase base{{}, "default"};
    for (std::size_t size = 0; size < held_out_.size(); ++size) {
      found_.push_back(base);
      base.rules.push_back({{from(std::to_string(size), 1)}, std::to_string(size / rules_per_class)});
      table_.columns.push_back({std::to_string(size), ColumnKind::numeric, std::vector<double>(table_.rows)});
      table_.columns.back().numbers[size] = 1;
    }
  }

  Assembly assembled() {
    const auto held_out = [&](const RuleBase& base) {
      ++measured;
      return held_out_[base.size()];
    };
    return assemble(found_, {.table = table_, .independent_rows = rows}, {nullptr, held_out}, defaults<RuleLimits>(),
                    options);
  }

  AssemblyOptions options = defaults<AssemblyOptions>();
  std::size_t rows = 1'000'000;
  std::atomic<int> measured = 0;

 private:
  std::vector<double> held_out_;
  Table table_;
  std::vector<RuleBase> found_;
};

std::vector<double> rising_fidelities(std::size_t largest) {
  std::vector<double> fidelities;
  for (std::size_t size = 0; size <= largest; ++size) fidelities.push_back(0.3 + 0.005 * static_cast<double>(size));
  return fidelities;
}

std::vector<RuleBase> bases_of(const Assembly& assembly) {
  std::vector<RuleBase> bases;
  for (const Simplified& member : assembly.front) bases.push_back(member.base);
  return bases;
}

/// Assembles on a world's rows, answered as the last member would.
Assembly assembled_in(const World& world, const std::vector<RuleBase>& found, const RuleLimits& limits) {
  const std::vector<ClassId> answers = world.classes_by(found.back());
  const auto fidelity = [&](const RuleBase& base) {
    const std::vector<ClassId> given = world.classes_by(base);
    return std::inner_product(given.begin(), given.end(), answers.begin(), 0.0, std::plus(), std::equal_to()) /
           static_cast<double>(answers.size());
  };
  return assemble(found, {world.table, answers, world.classes}, {fidelity, fidelity}, limits,
                  defaults<AssemblyOptions>());
}

}  // namespace

TEST_CASE("Near the best means less as the best nears 100%") {
  CHECK(MadeFront({0.5, 0.68, 0.683, 0.70, 0.699}).assembled().recommended == 2);
  CHECK(MadeFront({0.5, 0.987, 0.992, 0.993, 0.995}).assembled().recommended == 3);
  CHECK(MadeFront({0.5, 0.9999, 1, 1}).assembled().recommended == 2);
  CHECK_THAT(MadeFront({0.5, 0.9996}).assembled().reason, Says("99.9%") && !Says("100"));
}

TEST_CASE("A tiny table gives up more fidelity for a smaller rule base") {
  MadeFront front({0.5, 0.86, 0.87, 0.89, 0.9});
  CHECK(front.assembled().recommended == 3);
  front.rows = 900;  // The standard error of the gap of 0.03 is 0.028.
  CHECK(front.assembled().recommended == 3);
  front.rows = 700;
  CHECK(front.assembled().recommended == 2);
  CHECK_THAT(front.assembled().reason, Says("90.0%, a gain that a table of this size could not show"));
  front.rows = 5;
  CHECK(front.assembled().recommended == 1);
  front.options.tolerance = 0;
  CHECK(front.assembled().recommended == 4);
}

TEST_CASE("The limit on premises is named when it holds the fidelity down") {
  std::vector<double> slowly(65);
  for (std::size_t size = 0; size < slowly.size(); ++size) slowly[size] = 0.002 * static_cast<double>(size);
  CHECK_THAT(MadeFront(slowly).assembled().warnings.at(0), Says("The limit of 64 premises (rules.max_total_premises)"));
  slowly.resize(40);
  CHECK(MadeFront(slowly).assembled().warnings.empty());
}

TEST_CASE("The recommendation fits on a screen, and members beyond it are not measured") {
  MadeFront front(rising_fidelities(128));
  const Assembly assembly = front.assembled();
  CHECK(assembly.front.size() == 129);
  CHECK(assembly.recommended == 24);
  CHECK_THAT(assembly.reason, Says("128 premises reach 94.0%"));
  CHECK(front.measured <= 28);
  front.options.max_recommended = 40;
  CHECK(front.assembled().recommended == 40);
}

TEST_CASE("The cap grows until many classes are named, but not for one late class") {
  CHECK(MadeFront(rising_fidelities(75), 3).assembled().recommended == 72);
  CHECK(MadeFront(rising_fidelities(75), 60).assembled().recommended == 24);
}

TEST_CASE("A least fidelity picks the smallest member that reaches it, or says that none does") {
  MadeFront front(rising_fidelities(100));
  front.options.min_fidelity = 0.699;
  CHECK(front.assembled().recommended == 80);
  CHECK(front.assembled().warnings.empty());
  front.options.min_fidelity = 0.9;
  const Assembly assembly = front.assembled();
  CHECK(assembly.recommended == 100);
  REQUIRE(assembly.warnings.size() == 1);
  CHECK_THAT(assembly.warnings[0], Says("No rule base reaches rules.min_fidelity, 90%") && Says("search.generations"));
}

TEST_CASE("A member that shrinks displaces those that it then beats") {
  const RuleBase empty{{}, "B"};
  const RuleBase one{{{{from("c0", 2)}, "A"}}, "B"};
  const RuleBase two{{{{from("c0", 2), from("c1", 1)}, "A"}}, "B"};
  const RuleBase wordy{{{{from("c0", 3), from("c0", 1), from("c1", 1)}, "A"}}, "B"};
  const RuleBase brief{{{{from("c0", 3), from("c1", 1)}, "A"}}, "B"};
  CHECK(bases_of(assembled_in(World({3, 1}, {}), {empty, one, two, wordy}, defaults<RuleLimits>())) ==
        std::vector{empty, one, brief});
}

TEST_CASE("A rule with too little support goes, and the front is measured again") {
  const World world({8, 8}, {});
  const Rule broad{{from("c0", 5)}, "A"};
  const Rule narrow{{below("c0", 1), below("c1", 2)}, "C"};
  const std::vector<RuleBase> found{{{}, "B"}, {{broad}, "B"}, {{narrow, broad}, "B"}};
  auto limits = defaults<RuleLimits>();
  limits.min_support = 0.02;
  CHECK(bases_of(assembled_in(world, found, limits)) == found);
  limits.min_support = 0.021;
  CHECK(bases_of(assembled_in(world, found, limits)) == std::vector{found[0], found[1]});
}

TEST_CASE("Every rule of every member has its support, on any number of threads") {
  const World world({3, 2}, {3});
  auto limits = defaults<RuleLimits>();
  limits.min_support = 0.06;
  Random random(5);
  const int threads = thread_count();
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<RuleBase> found;
    for (std::size_t rules = 0; rules < 10; ++rules) found.push_back(world.random_base(rules, 3, random));
    set_thread_count(2);
    const std::vector<RuleBase> front = bases_of(assembled_in(world, found, limits));
    set_thread_count(1);
    CHECK(bases_of(assembled_in(world, found, limits)) == front);
    CHECK(front.front().size() == 0);
    for (const RuleBase& base : front) {
      const std::vector<RuleIndex> deciding = deciding_rules(base, world.table);
      for (RuleIndex rule = 0; rule < base.rules.size(); ++rule) CHECK(std::ranges::count(deciding, rule) >= 6);
    }
  }
  set_thread_count(threads);
}
TEST_CASE("Every rule of every member decides a training row, and so does the default") {
  const Table table{.columns = {{"x", ColumnKind::numeric, {1, 2, 3, 4}}}, .rows = 4};
  const Rule unseen{{from("x", 9)}, "c"}, high{{from("x", 3)}, "b"}, rest{{from("x", 0)}, "a"};
  const std::vector<RuleBase> found{{{}, "a"}, {{unseen, high}, "a"}, {{unseen, high, rest}, "c"}};
  const auto fidelity = [](const RuleBase& base) { return base.rules.empty() ? 0.5 : 1; };
  const Assembly assembly =
      assemble(found, {table}, {fidelity, fidelity}, defaults<RuleLimits>(), defaults<AssemblyOptions>());
  CHECK(bases_of(assembly) == std::vector<RuleBase>{{{}, "a"}, {{high}, "a"}});
}
