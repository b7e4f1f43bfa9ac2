#pragma once

#include <functional>
#include <span>

#include "individual.hpp"
#include "rulegen/search/island.hpp"

namespace rulegen {

/// An island's chromosomes, and how they are scored and bred. There are two kinds: RowPopulation scores them on the
/// sample's rows, and PaperPopulation is the paper's algorithm. Migration and checkpoints need only this much of
/// either.
class Population {
 public:
  Population(const Problem& problem, const SearchOptions& options) : problem(problem), options(options) {}
  virtual ~Population() = default;

  /// A chromosome with no rule.
  virtual Individual empty_individual() = 0;
  /// Breeds one generation. `allowance` is the work that the island may have done by its end.
  virtual void breed(std::uint64_t allowance) = 0;
  virtual void score(Individual& individual) = 0;
  /// Scores an individual whose chromosome is new, and says whether it joined the results.
  virtual bool evaluate(Individual& individual) = 0;
  /// The best chromosomes ever seen here, by rising size.
  virtual std::span<const Individual> results() const = 0;
  virtual const Individual& best_within(std::size_t size) const = 0;
  /// Higher is better.
  virtual double standing(const Individual& individual) const { return individual.fitness; }
  /// Whether a chromosome of this size may take this place in the population.
  virtual bool suits(std::size_t /*slot*/, std::size_t /*size*/) const { return true; }
  virtual std::vector<Chromosome> emigrants(std::size_t count, Emigrants choice);
  /// Brings `counts.work` up to date.
  virtual void count_work() {}

  void receive_migrant(const Chromosome& migrant, Replaced choice);
  /// Counts a migrant as improved on, once.
  void credit(Individual& parent, const Individual& child);
  /// The better of two members drawn at random.
  Individual& tournament();
  /// Generational survival: the elite stay, and `breed` makes a child for every other place.
  void replace_all_but_elite(const std::function<void(std::size_t slot, Individual& child)>& breed);
  std::vector<std::size_t> shuffled_slots();

  const Problem& problem;
  const SearchOptions options;
  std::vector<Individual> members;
  Random random;
  IslandCounts counts;
};

}  // namespace rulegen
