// Times the search against pagmo2's simple genetic algorithm with a plain row-by-row fitness, on one core.
//
//     bench_search_against_pagmo TABLE.csv
//
// The table is binarised at its means, and its labels stand for the network's answers.
#include <fmt/format.h>

#include <array>
#include <chrono>
#include <pagmo/algorithms/sga.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include "rulegen/core/parallel.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/reader/read.hpp"
#include "rulegen/sample/draw.hpp"
#include "rulegen/search/island.hpp"
#include "rulegen/search/objective.hpp"

namespace {

using namespace rulegen;

constexpr std::size_t genes = 15;
constexpr std::size_t population = 30;

/// A chromosome is, for each gene, 1, 0 or -1 for each attribute and then the class.
struct RowByRow {
  const Sample* sample = nullptr;
  std::vector<pagmo::vector_double>* seen = nullptr;
  std::vector<Word> rows;  ///< A bit for each attribute.

  std::size_t attributes() const { return sample->columns.size(); }
  pagmo::vector_double::size_type get_nix() const { return genes * (attributes() + 1); }
  std::pair<pagmo::vector_double, pagmo::vector_double> get_bounds() const {
    pagmo::vector_double low(get_nix(), -1), high(get_nix(), 1);
    for (std::size_t i = attributes(); i < low.size(); i += attributes() + 1) {
      low[i] = 0;
      high[i] = static_cast<double>(sample->classes.size() - 1);
    }
    return {low, high};
  }

  pagmo::vector_double fitness(const pagmo::vector_double& chromosome) const {
    if (seen != nullptr) seen->push_back(chromosome);
    std::array<Word, genes> active{}, wanted{};
    std::array<ClassId, genes + 1> classes{};
    auto value = chromosome.begin();
    for (std::size_t gene = 0; gene < genes; ++gene) {
      for (std::size_t i = 0; i < attributes(); ++i, ++value) {
        active[gene] |= Word{*value >= 0} << i;
        wanted[gene] |= Word{*value == 1} << i;
      }
      classes[gene] = static_cast<ClassId>(*value++);
    }
    std::size_t errors = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      std::size_t gene = 0;
      while (gene < genes && (rows[row] & active[gene]) != wanted[gene]) ++gene;
      errors += classes[gene] != sample->answers[row] ? 1 : 0;
    }
    return {static_cast<double>(errors)};
  }
};

RowByRow row_by_row(const Sample& sample, std::vector<pagmo::vector_double>* seen = nullptr) {
  const std::size_t attributes = sample.columns.size();
  if (attributes > 64) throw std::invalid_argument("the peer keeps a row in one word, so it takes at most 64 columns");
  RowByRow problem{&sample, seen, std::vector<Word>(sample.rows())};
  for (std::size_t i = 0; i < sample.bins.size(); ++i)
    problem.rows[i / attributes] |= Word{sample.bins[i] == 1} << (i % attributes);
  return problem;
}

template <class Task>
double seconds_of(const Task& task) {
  const auto start = std::chrono::steady_clock::now();
  task();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double run_sga(const RowByRow& problem, unsigned generations) {
  // sga's mutation rate is for each position; the paper's is for a chromosome.
  const pagmo::sga sga(generations, 0.8, 1, 0.2 / static_cast<double>(problem.get_nix()), 1, 2, "single", "uniform",
                       "tournament", 1);
  return seconds_of([&] { sga.evolve(pagmo::population(problem, population, 1)); });
}

Sample binarised(const char* path) {
  auto data_options = defaults<DataOptions>();
  data_options.file = path;
  const Dataset data = read_dataset(data_options);
  auto options = defaults<SampleOptions>();
  options.cuts = CutPlacement::mean;
  options.queries = 0;
  // An oracle, though no query is kept, so that no row is held out.
  const auto oracle = [](const Table& table) {
    return Outcomes{.classes = std::vector<ClassId>(table.rows), .doubts = std::vector<float>(table.rows)};
  };
  const Outcomes answers{.classes = data.labels, .doubts = oracle(data.features).doubts};
  return draw_samples({data.features, answers, data.classes, oracle}, options, {}, 1).fit;
}

Chromosome as_chromosome(const pagmo::vector_double& string, const Attributes& attributes) {
  Chromosome chromosome;
  for (auto value = string.begin(); value != string.end(); ++value) {
    Gene& gene = chromosome.genes.emplace_back();
    for (const Literal x : attributes.positions()) {
      if (*value >= 0) gene.literals.push_back(*value == 1 ? x : x ^ 1);
      ++value;
    }
    gene.then = static_cast<ClassId>(*value);
  }
  return chromosome;
}

/// Both sides score the chromosomes that sga visits, and must agree on them.
void compare_evaluations(const Sample& sample) {
  std::vector<pagmo::vector_double> seen;
  const double peer_seconds = run_sga(row_by_row(sample, &seen), 300);
  const double peer_rate = static_cast<double>(seen.size()) / peer_seconds;

  const Problem problem(sample, defaults<RuleLimits>());
  Evaluator evaluator(problem);
  std::vector<Chromosome> chromosomes;
  chromosomes.reserve(seen.size());
  for (const auto& string : seen) chromosomes.push_back(as_chromosome(string, problem.attributes()));
  for (std::size_t i = 0; i < seen.size(); i += 50) {
    const auto expected = static_cast<std::int64_t>(row_by_row(sample).fitness(seen[i])[0]) * sample.weights[0];
    if (problem.objective().loss(evaluator, chromosomes[i]) != expected)
      throw std::logic_error("the two fitnesses differ");
  }
  constexpr int rounds = 100;
  const double seconds = seconds_of([&] {
    for (int round = 0; round < rounds; ++round) {
      for (const Chromosome& chromosome : chromosomes) problem.objective().loss(evaluator, chromosome);
    }
  });
  const double rate = rounds * static_cast<double>(chromosomes.size()) / seconds;
  fmt::print("evaluations a second on {} rows: rulegen {:.0f}, pagmo {:.0f}, ratio {:.1f}\n", sample.rows(), rate,
             peer_rate, rate / peer_rate);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw std::invalid_argument("usage: bench_search_against_pagmo TABLE.csv");
  set_thread_count(1);
  const Sample sample = binarised(arguments[1]);
  compare_evaluations(sample);
  if (sample.rows() <= 1000) fmt::print("pagmo's 10,000 generations: {:.2f} s\n", run_sga(row_by_row(sample), 10000));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
