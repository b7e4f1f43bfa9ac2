#pragma once

#include <algorithm>
#include <optional>

#include "guided.hpp"
#include "population.hpp"
#include "rulegen/search/paper_operators.hpp"

namespace rulegen {

/// Chooses one generation's parents among the members, as `search.selection` says.
class Selector {
 public:
  explicit Selector(Population& population) : population_(population) {
    if (population.options.selection != Selection::roulette) return;
    std::vector<double> fitness(population.members.size());
    std::ranges::transform(population.members, fitness.begin(), &Individual::fitness);
    roulette_.emplace(fitness);
  }

  Individual& select(std::size_t slot) {
    if (roulette_) return population_.members[roulette_->spin(population_.random)];
    return population_.options.selection == Selection::tournament ? population_.tournament()
                                                                  : population_.members[slot];
  }

 private:
  Population& population_;
  std::optional<Roulette> roulette_;
};

/// Crosses as `search.crossover` says. Returns the first gene that came from the mate, if any did.
inline std::optional<std::size_t> cross(Population& population, Chromosome& child, const Chromosome& mate) {
  const SearchOptions& options = population.options;
  const std::size_t joint = options.crossover == Crossover::one_point
                                ? cross_at_one_point(child, mate, population.problem.attributes(), population.random)
                                : cross_rules(child, mate, population.random);
  if (options.survival == Survival::generational && child.genes.size() > options.genes)
    child.genes.resize(options.genes);
  child.tidy_slots();
  return joint < child.genes.size() ? std::optional(joint) : std::nullopt;
}

}  // namespace rulegen
