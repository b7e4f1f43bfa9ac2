#include <bit>

#include "rulegen/core/error.hpp"
#include "samples.hpp"
#include "support/catch.hpp"

namespace rulegen::test {
namespace {

/// Every premise that the rule format allows on these columns, by size.
std::vector<Premise> all_premises(const Sample& sample) {
  std::vector<Premise> premises;
  for (const Binning& column : sample.columns) {
    for (const bool or_missing : {false, true}) {
      if (or_missing && !column.has_missing) continue;
      for (const double cut : column.cuts) {
        for (const Op op : {Op::less, Op::at_least}) premises.push_back({column.name, op, cut, {}, or_missing});
      }
      for (unsigned subset = 1; subset + 1 < 1U << column.categories.size(); ++subset) {
        std::vector<std::string> values;
        for (std::size_t i = 0; i < column.categories.size(); ++i) {
          if ((subset >> i & 1) != 0) values.push_back(column.categories[i]);
        }
        for (const Op op : {Op::in, Op::not_in}) premises.emplace_back(column.name, op, 0, values, or_missing);
      }
    }
    if (column.has_missing) premises.insert(premises.end(), {{column.name, Op::missing}, {column.name, Op::present}});
  }
  return premises;
}

/// The fewest errors of any rule list within a size, by trying them all on at most 64 rows.
class BruteForce {
 public:
  explicit BruteForce(const Sample& sample) : sample_(sample) {
    for (const Premise& premise : all_premises(sample)) {
      Word cover = 0;
      for (std::size_t row = 0; row < sample.rows(); ++row) cover |= Word{naive_holds(sample, row, premise)} << row;
      premises_.emplace_back(cover, premise.size());
    }
  }
  std::int64_t best(std::size_t size) const { return best_list(~Word{0} >> (64 - sample_.rows()), size); }

 private:
  std::int64_t errors_of_majority(Word rows) const {
    std::int64_t weights[3] = {};
    for (; rows != 0; rows &= rows - 1)
      weights[sample_.answers[std::countr_zero(rows)]] += sample_.weights[std::countr_zero(rows)];
    return weights[0] + weights[1] + weights[2] - std::max({weights[0], weights[1], weights[2]});
  }
  std::int64_t best_list(Word rows, std::size_t size) const {
    return std::min(errors_of_majority(rows), best_rule(rows, rows, size, 0));
  }
  std::int64_t best_rule(Word rows, Word covered, std::size_t size, std::size_t first) const {
    std::int64_t best = std::numeric_limits<std::int64_t>::max();
    for (std::size_t i = first; size > 0 && i < premises_.size(); ++i) {
      const auto [cover, cost] = premises_[i];
      if (cost > size) continue;
      const Word taken = covered & cover;
      best = std::min({best, errors_of_majority(taken) + best_list(rows & ~taken, size - cost),
                       best_rule(rows, taken, size - cost, i + 1)});
    }
    return best;
  }

  const Sample& sample_;
  std::vector<std::pair<Word, std::size_t>> premises_;
};

std::int64_t errors_within(const Sample& sample, const std::vector<Found>& front, std::size_t size) {
  const auto past = std::ranges::find_if(front, [&](const Found& member) { return member.base.size() > size; });
  return naive_errors(sample, (past - 1)->base);
}

SearchOptions random_options(Random& random) {
  auto options = defaults<SearchOptions>();
  options.population = 2 + random.below(6);
  options.start = static_cast<FirstPopulation>(random.below(2));
  options.genes = 1 + random.below(6);
  options.selection = static_cast<Selection>(random.below(3));
  options.crossover = static_cast<Crossover>(random.below(2));
  options.crossover_rate = random.unit();
  options.mutation = static_cast<Mutation>(random.below(2));
  options.mutation_rate = random.unit();
  options.improve = random.chance(0.5);
  options.survival = static_cast<Survival>(random.below(2));
  return options;
}

}  // namespace

TEST_CASE("on small tables the front is the optimum that brute force finds, up to 3 premises") {
  const std::uint64_t seed = GENERATE(range(1, 9));
  const Sample sample = noisy_sample(60, seed);
  auto limits = defaults<RuleLimits>();
  limits.max_total_premises = 6;
  const auto front = evolved(Problem(sample, limits), defaults<SearchOptions>(), 600, seed).front();
  const BruteForce brute_force(sample);
  for (std::size_t size = 0; size <= 3; ++size) {
    CAPTURE(seed, size);
    CHECK(errors_within(sample, front, size) == brute_force.best(size));
  }
}

TEST_CASE("a concept with a list of categories and a missing cell comes back at its own size") {
  Random random(1);
  const auto answer = [](const Bin* bins, Random&) {
    return bins[0] >= 2 && bins[1] != 1 && bins[1] != 2 && bins[5] < 2;
  };
  std::vector<Binning> columns = mixed_columns();
  columns.push_back({"f", ColumnKind::categorical, {}, {"g", "h", "i", "j", "k", "l"}, false});
  const Sample sample = random_sample(columns, 3000, 2, answer, random);
  const auto front = evolved(Problem(sample, defaults<RuleLimits>()), defaults<SearchOptions>(), 100).front();
  CHECK(front.back().base.size() == 4);
  CHECK(naive_errors(sample, front.back().base) == 0);
}

TEST_CASE("with any mix of operators, the front is scored truly and keeps the user's limits") {
  const std::uint64_t seed = GENERATE(range(0, 60));
  CAPTURE(seed);
  Random random(seed);
  const Sample sample = noisy_sample(200, seed);
  const RuleLimits limits{4 + random.below(20), 1 + random.below(8), 1 + random.below(4), random.chance(0.5) ? 0.08 : 0,
                          random.chance(0.5)};
  const Problem problem(sample, limits);
  const auto front = evolved(problem, random_options(random), 20, seed).front();
  REQUIRE(front.at(0).base.size() == 0);
  for (std::size_t i = 0; i < front.size(); ++i) {
    const RuleBase& base = front[i].base;
    REQUIRE(limits.allow(base));
    REQUIRE(front[i].fidelity == problem.fidelity(naive_errors(sample, base)));
    if (i > 0) REQUIRE((base.size() > front[i - 1].base.size() && front[i].fidelity > front[i - 1].fidelity));
    std::vector<double> support(base.rules.size() + 1);
    for (std::size_t row = 0; row < sample.rows(); ++row) ++support[naive_decider(sample, row, base)];
    for (std::size_t rule = 0; rule < base.rules.size(); ++rule) REQUIRE(support[rule] >= limits.min_support * 200);
  }
}

TEST_CASE("with any mix of operators, a saved island goes on as if it had not stopped") {
  const std::uint64_t seed = GENERATE(range(0, 60));
  CAPTURE(seed);
  Random random(seed);
  const Problem problem(noisy_sample(300, seed), defaults<RuleLimits>());
  const SearchOptions options = seed < 10 ? defaults<SearchOptions>() : random_options(random);
  const auto migrants = evolved(problem, options, 10, seed + 100).emigrants(3, static_cast<Emigrants>(seed % 3));
  Island steady = evolved(problem, options, 5, seed);
  steady.receive_migrants(migrants, static_cast<Replaced>(seed / 3 % 3), 5);
  Island resumed(problem, options, {}, steady.save());
  for (int generation = 0; generation < 10; ++generation) steady.evolve(), resumed.evolve();
  const IslandState one = steady.save(), other = resumed.save();
  CHECK(one.population == other.population);
  CHECK(one.front == other.front);
  CHECK(one.counts.work == other.counts.work);
  CHECK(one.counts.migrants_improved == other.counts.migrants_improved);
}

TEST_CASE("an island does the work that its generations are granted") {
  const Problem problem(noisy_sample(2000, 1), defaults<RuleLimits>());
  const auto options = defaults<SearchOptions>();
  const auto work = static_cast<double>(evolved(problem, options, 100).status().counts.work);
  CHECK(work / static_cast<double>(work_per_generation(problem, options)) == Approx(101).margin(1));
}

TEST_CASE("long lines of the truth table are not edited far past a generation's work") {
  Random random(1);
  const Sample sample = random_sample(
      binary_columns(300), 500, 2, [](const Bin* bins, Random&) { return bins[0] == 1; }, random);
  const Problem problem(sample, defaults<RuleLimits>());
  auto options = defaults<SearchOptions>();
  options.start = FirstPopulation::truth_table;
  Island island(problem, options, {}, 1);
  for (int generation = 0; generation < 50; ++generation) {
    const std::uint64_t before = island.status().counts.work;
    island.evolve();
    REQUIRE(island.status().counts.work - before < 3 * work_per_generation(problem, options));
  }
}

TEST_CASE("a better migrant is accepted and reaches the front") {
  const Problem problem(noisy_sample(500, 2), defaults<RuleLimits>());
  const auto options = defaults<SearchOptions>();
  const Found best = evolved(problem, options, 50).front().back();
  Island island(problem, options, {}, 2);
  island.receive_migrants(std::vector{problem.encode(best.base)}, Replaced::worst, 5);
  CHECK(island.status().counts.migrants_accepted == 1);
  CHECK(island.front().back().base == best.base);
}

TEST_CASE("a flood of migrants leaves an island half its work for breeding") {
  const Problem problem(noisy_sample(2000, 2), defaults<RuleLimits>());
  const auto options = defaults<SearchOptions>();
  const Chromosome large = problem.encode(evolved(problem, options, 50).front().back().base);
  Island island(problem, options, {}, 2);
  island.receive_migrants(std::vector(5000, large), Replaced::worst, 2);
  CHECK(island.status().counts.work < 1.2 * work_per_generation(problem, options));
}

TEST_CASE("settings that cannot go together are refused") {
  auto options = defaults<SearchOptions>();
  options.fitness = FitnessKind::probe;
  CHECK_THROWS_WITH(options.check(), Says("search.mutation: position"));
  options = paper_options();
  options.elite = options.population;
  CHECK_THROWS_AS(options.check(), InputError);
}

}  // namespace rulegen::test
