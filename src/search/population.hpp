#pragma once

#include <optional>
#include <vector>

#include "fitness.hpp"
#include "front.hpp"
#include "niches.hpp"
#include "rulegen/search/island.hpp"
#include "rulegen/search/workbench.hpp"

namespace rulegen {

/// All that an island holds, and the scoring that breeding and migration share.
struct Population {
  Population(const Problem& problem, const SearchOptions& options, IslandPlace place);

  bool by_front() const { return options.survival == Survival::front; }
  bool by_probe() const { return options.fitness == FitnessKind::probe; }

  /// `errors` saves the pass over the rows, where they are known.
  void score(Individual& individual, std::optional<std::int64_t> errors = std::nullopt);
  /// Scores an individual whose chromosome is new, and offers it to the front.
  bool evaluate(Individual& individual);
  /// Higher is better. With survival by the front, chromosomes of different sizes compare by their distance from it.
  double standing(const Individual& individual) const;
  /// The front or, with the probe, the fittest.
  std::span<const Individual> results() const;
  /// Counts a migrant as improved on, once.
  void credit(Individual& parent, const Individual& child);
  /// Brings `counts.work` up to date.
  void count_work() { counts.work += bench.take_work(); }

  const Problem& problem;
  const SearchOptions options;
  const Niches niches;
  Workbench bench;
  Fitness fitness;

  std::vector<Individual> members;
  Front front;
  std::optional<Individual> fittest;  ///< Ever; kept in place of a front with the probe.
  Random random;
  IslandCounts counts;
};

/// The work of a child apart from its scoring.
constexpr std::uint64_t child_work = 300;
/// The work of probing one chromosome.
std::uint64_t probe_work(const SearchOptions& options);

/// Breeds until the island's work reaches `allowance`, or one population's worth with generational survival.
void breed_generation(Population& population, std::uint64_t allowance);

std::vector<Chromosome> choose_emigrants(Population& population, std::size_t count, Emigrants choice);
void settle_migrant(Population& population, const Chromosome& migrant, Replaced choice);

}  // namespace rulegen
