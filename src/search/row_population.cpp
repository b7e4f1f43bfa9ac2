#include "row_population.hpp"

#include <algorithm>

#include "draft.hpp"

namespace rulegen {

RowPopulation::RowPopulation(const Problem& problem, const SearchOptions& options, IslandPlace place)
    : Population(problem, options), niches(options, place, problem.limits().max_total_premises), evaluator(problem) {}

Individual RowPopulation::empty_individual() {
  Draft draft(evaluator, {});
  draft.set_default(draft.best_conclusion(0));
  Individual empty{draft.chromosome()};
  evaluate(empty);
  return empty;
}

void RowPopulation::set_loss(Individual& individual, std::int64_t loss) const {
  const auto size = static_cast<double>(individual.chromosome.size());
  const double comprehensibility = 1 / (1 + size / static_cast<double>(problem.limits().max_total_premises));
  const double weight = options.comprehensibility;
  individual.loss = loss;
  individual.fidelity = problem.fidelity(loss);
  individual.fitness = (1 - weight) * individual.fidelity + weight * comprehensibility;
}

void RowPopulation::score(Individual& individual) {
  ++counts.evaluations;
  set_loss(individual, problem.objective().loss(evaluator, individual.chromosome));
}

bool RowPopulation::evaluate(Individual& individual) {
  score(individual);
  if (!front.would_take(individual.chromosome.size(), individual.loss)) return false;
  Draft draft(evaluator, individual.chromosome);
  if (!draft.enforce_limits()) return false;
  Individual trimmed{draft.chromosome()};
  set_loss(trimmed, trimmed.chromosome == individual.chromosome ? individual.loss : draft.loss());
  return front.offer(trimmed);
}

std::span<const Individual> RowPopulation::results() const { return front.members(); }

double RowPopulation::standing(const Individual& individual) const {
  if (!by_front()) return individual.fitness;
  const std::size_t size = individual.chromosome.size();
  return -front.regret(size, individual.loss) / front.price(size);
}

bool RowPopulation::suits(std::size_t slot, std::size_t size) const {
  return !by_front() || niches.of(slot, front).distance(size) <= 0;
}

std::vector<Chromosome> RowPopulation::emigrants(std::size_t count, Emigrants choice) {
  if (choice != Emigrants::best || !by_front()) return Population::emigrants(count, choice);
  // Members of the front, at the sizes on which this island works.
  const std::vector<std::size_t> slots = shuffled_slots();
  std::vector<Chromosome> chosen;
  for (std::size_t tries = 0; tries < 3 * count && chosen.size() < count; ++tries) {
    const Chromosome& member = front.within(niches.of(slots[tries % slots.size()], front).draw_size(random)).chromosome;
    if (std::ranges::find(chosen, member) == chosen.end()) chosen.push_back(member);
  }
  return chosen;
}

}  // namespace rulegen
