#include "rulegen/search/paper_operators.hpp"

#include <set>

#include "samples.hpp"
#include "support/catch.hpp"

namespace rulegen::test {
namespace {

std::vector<double> roulette_shares(const std::vector<double>& fitness) {
  const Roulette roulette(fitness);
  Random random(1);
  std::vector<double> shares(fitness.size());
  for (int i = 0; i < 40000; ++i) shares.at(roulette.spin(random)) += 1.0 / 40000;
  return shares;
}

std::vector<int> as_string(const Chromosome& chromosome, const Attributes& attributes) {
  std::vector<int> string;
  for (const Gene& gene : chromosome.genes) {
    for (const int value : attributes.paper_form(gene)) string.push_back(value);
    string.push_back(gene.then);
  }
  return string;
}

}  // namespace

TEST_CASE("roulette draws in proportion, also for equal, zero and negative fitness") {
  const auto [fitness, expected] = GENERATE(table<std::vector<double>, std::vector<double>>({
      {{1, 3, 0, 4}, {0.125, 0.375, 0, 0.5}},
      {{2, 2}, {0.5, 0.5}},
      {{0, 0, 0, 0}, {0.25, 0.25, 0.25, 0.25}},
      {{-3, -3}, {0.5, 0.5}},
      {{-2, -1, 1}, {0, 0.25, 0.75}},
  }));
  const std::vector<double> shares = roulette_shares(fitness);
  for (std::size_t i = 0; i < shares.size(); ++i)
    CHECK(shares[i] == Approx(expected[i]).margin(expected[i] > 0 ? 0.01 : 0));
}

TEST_CASE("a gene reads as in the paper") {
  const Sample sample{binary_columns(5), {"class0"}};
  const Rule rule{
      {{"x1", Op::at_least, 1}, {"x2", Op::at_least, 1}, {"x3", Op::at_least, 1}, {"x4", Op::less, 1, {}, true}},
      "class0"};
  CHECK(gene_text(sample, rule) == "1 1 1 0 -1 / class0");
}

TEST_CASE("the first population draws on every line of the truth table, with every class") {
  const Attributes attributes(binary_columns(3));
  Random random(1);
  std::set<std::vector<int>> lines;
  for (int i = 0; i < 300; ++i) lines.insert(as_string(from_truth_table(attributes, 2, 1, random), attributes));
  CHECK(lines.size() == 16);
  for (const auto& line : lines) CHECK(std::ranges::count(line, -1) == 0);
}

TEST_CASE("one-point crossover joins a head to a tail, at any position") {
  const Attributes attributes(binary_columns(4));
  Random random(2);
  const Chromosome head = from_truth_table(attributes, 2, 3, random);
  Chromosome tail = head;
  for (Gene& gene : tail.genes) {
    for (Literal& literal : gene.literals) literal ^= 1;
    gene.then = 1 - gene.then;
  }
  const auto head_string = as_string(head, attributes);
  const auto tail_string = as_string(tail, attributes);
  std::set<std::ptrdiff_t> cuts;
  for (int i = 0; i < 300; ++i) {
    Chromosome child = head;
    cross_at_one_point(child, tail, attributes, random);
    const auto string = as_string(child, attributes);
    const auto cut = std::ranges::mismatch(string, head_string).in1 - string.begin();
    REQUIRE(std::equal(string.begin() + cut, string.end(), tail_string.begin() + cut));
    cuts.insert(cut);
  }
  CHECK(cuts.size() == head_string.size());
}

TEST_CASE("a mutation redraws one position, and can give it any value") {
  const Attributes attributes(binary_columns(4));
  Random random(3);
  Chromosome chromosome = from_truth_table(attributes, 2, 2, random);
  std::set<std::pair<std::size_t, int>> reached;
  for (int i = 0; i < 1000; ++i) {
    const auto before = as_string(chromosome, attributes);
    mutate_position(chromosome, attributes, 2, 2, random);
    const auto after = as_string(chromosome, attributes);
    int changes = 0;
    for (std::size_t at = 0; at < after.size(); ++at) {
      if (after[at] != before[at]) ++changes, reached.emplace(at, after[at]);
    }
    REQUIRE(changes <= 1);
  }
  CHECK(reached.size() == 2 * (4 * 3 + 2));
}

TEST_CASE("the probe feeds 1, -1 and 0, counts copies once, and keeps the best by elitism") {
  Random random(1);
  const Sample sample = random_sample(
      binary_columns(3), 20, 2, [](const Bin* bins, Random&) { return bins[0] == 1; }, random);
  const Probe network = [](std::span<const float> x) { return 2 * x[0] - x[1] + 0.5F * x[2] > 0 ? 1 : 0; };
  const Problem problem(sample, defaults<RuleLimits>(), network);
  SearchOptions options = paper_options();
  options.fitness = FitnessKind::probe;
  options.comprehensibility = 0.2;

  const Rule right{{{"x2", Op::less, 1, {}, true}}, "class1"};  // not x2 gives +1, and only if inactive gives 0.
  const Rule wrong{{{"x1", Op::at_least, 1}, {"x2", Op::at_least, 1}}, "class0"};
  const RuleBase base{{right, right, wrong, {{}, "class0"}}, "class0"};
  const Found found = Island(problem, options, {}, IslandState{{base}, {0}, {base}}).front().at(0);
  CHECK(found.fidelity == 0.25);
  CHECK(found.fitness == Approx(0.8 * 0.25 + 0.2 * (0.5 + 0.5) / 2));

  options.genes = 6;
  Island island(problem, options, {}, 1);
  double best = 0;
  for (int generation = 0; generation < 500; ++generation) {
    island.evolve();
    REQUIRE(island.status().best_fitness >= best);
    best = island.status().best_fitness;
  }
  CHECK(island.front().at(0).fidelity == 1);
}

}  // namespace rulegen::test
