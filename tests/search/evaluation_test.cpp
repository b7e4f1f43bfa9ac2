#include <hwy/targets.h>

#include "rulegen/search/objective.hpp"
#include "samples.hpp"
#include "support/catch.hpp"

namespace rulegen::test {
namespace {

Chromosome random_chromosome(const Problem& problem, Random& random) {
  const Attributes& attributes = problem.attributes();
  Chromosome chromosome{std::vector<Gene>(random.below(7)), static_cast<ClassId>(random.below(3))};
  for (Gene& gene : chromosome.genes) {
    for (std::size_t left = random.below(5); left > 0; --left) {
      const std::size_t column = random.below(attributes.columns().size());
      const bool may_ask_presence = attributes.columns()[column].has_missing;
      const std::size_t test =
          may_ask_presence ? random.below(attributes.tests(column) + 1) : 1 + random.below(attributes.tests(column));
      gene.literals.push_back(attributes.literal(column, test, test == 0 || random.chance(0.5), random.chance(0.5)));
    }
    gene.then = static_cast<ClassId>(random.below(3));
    attributes.tidy(gene);
  }
  return chromosome;
}

}  // namespace

TEST_CASE("every SIMD target of this CPU agrees with a row-by-row evaluator") {
  std::size_t targets = 0;
  for (auto left = hwy::SupportedTargets(); left != 0; left &= left - 1, ++targets) {
    hwy::SetSupportedTargetsForTest(left & -left);
    INFO(hwy::TargetName(left & -left));
    for (const std::size_t rows : {1, 63, 65, 700, 6000}) {
      const Sample sample = noisy_sample(rows, rows);
      const Problem problem(sample, defaults<RuleLimits>());
      Evaluator evaluator(problem);
      Random random(rows);
      for (std::size_t trial = 0; trial < (rows > 1000 ? 3 : 20); ++trial) {
        const Chromosome chromosome = random_chromosome(problem, random);
        REQUIRE(problem.objective().loss(evaluator, chromosome) == naive_errors(sample, problem.decode(chromosome)));
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  CHECK(targets > 0);
}

TEST_CASE("a gene's gain on the rows at stake is what its removal would cost") {
  const Sample sample = noisy_sample(500, 3);
  const Problem problem(sample, defaults<RuleLimits>());
  Evaluator evaluator(problem);
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    const Chromosome chromosome = random_chromosome(problem, random);
    std::vector<Scratch> covers;
    for (const Gene& gene : chromosome.genes)
      evaluator.cover(chromosome, gene, covers.emplace_back(evaluator.scratch()).get());
    const std::int64_t errors = naive_errors(sample, problem.decode(chromosome));
    REQUIRE(problem.objective().loss(evaluator, {chromosome, covers}, nullptr).total == errors);
    if (covers.empty()) continue;

    const std::size_t position = random.below(covers.size());
    const Gene& gene = chromosome.genes[position];
    if (gene.literals.empty()) continue;
    Chromosome without = chromosome;
    without.genes.erase(without.genes.begin() + position);
    const auto stake = problem.objective().stake(evaluator, {chromosome, covers}, position);
    REQUIRE(stake->effect(stake->rows(), gene.span(), nullptr).gain ==
            naive_errors(sample, problem.decode(without)) - errors);
  }
}

TEST_CASE("a chromosome comes back from its rule base, and both have the same size") {
  const Problem problem(noisy_sample(10, 1), defaults<RuleLimits>());
  Random random(5);
  for (int trial = 0; trial < 2000; ++trial) {
    const Chromosome chromosome = random_chromosome(problem, random);
    const RuleBase base = problem.decode(chromosome);
    REQUIRE(base.size() == chromosome.size());
    REQUIRE(problem.encode(base) == chromosome);
  }
}

TEST_CASE("a rule with no premise takes every row that reaches it") {
  const Problem problem(noisy_sample(200, 1), defaults<RuleLimits>());
  const Rule unreached{{{"a", Op::less, 2}}, "class0"};
  CHECK(problem.fidelity(RuleBase{{{{}, "class1"}, unreached}, "class2"}) == problem.fidelity(RuleBase{{}, "class1"}));
}

}  // namespace rulegen::test
