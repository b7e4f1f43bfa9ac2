#include "population.hpp"

#include "draft.hpp"

namespace rulegen {

Population::Population(const Problem& problem, const SearchOptions& options, IslandPlace place)
    : problem(problem),
      options(options),
      niches(options, place, problem.limits().max_total_premises),
      bench(problem),
      fitness(problem, options) {}

std::uint64_t probe_work(const SearchOptions& options) { return 100 + 50 * options.genes; }

void Population::score(Individual& individual, std::optional<std::int64_t> errors) {
  ++counts.evaluations;
  if (!by_probe()) return fitness.score_by_rows(individual, errors ? *errors : bench.errors(individual.chromosome));
  bench.spend(probe_work(options));
  fitness.score_by_probe(individual);
}

std::span<const Individual> Population::results() const {
  return by_probe() ? std::span(&*fittest, 1) : std::span(front.members());
}

bool Population::evaluate(Individual& individual) {
  score(individual);
  if (by_probe()) {
    const bool best = !fittest || individual.fitness > fittest->fitness;
    if (best) fittest = individual;
    return best;
  }
  if (!front.would_take(individual.chromosome.size(), individual.errors)) return false;
  Draft draft(bench, individual.chromosome);
  if (!draft.enforce_limits()) return false;
  Individual trimmed{draft.chromosome()};
  fitness.score_by_rows(trimmed, trimmed.chromosome == individual.chromosome ? individual.errors : draft.errors());
  return front.offer(trimmed);
}

double Population::standing(const Individual& individual) const {
  if (!by_front()) return individual.fitness;
  const std::size_t size = individual.chromosome.size();
  return -front.regret(size, individual.errors) / front.price(size);
}

void Population::credit(Individual& parent, const Individual& child) {
  if (!parent.immigrant || standing(child) <= standing(parent)) return;
  parent.immigrant = false;
  ++counts.migrants_improved;
}

}  // namespace rulegen
