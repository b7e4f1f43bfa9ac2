#include "rulegen/search/island.hpp"

#include <algorithm>
#include <bit>

#include "paper/paper_population.hpp"
#include "row_population.hpp"
#include "rulegen/search/paper_operators.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

double distinct_share_of_rules(const std::vector<Individual>& members) {
  std::size_t genes = 0;
  for (const Individual& member : members) genes += member.chromosome.genes.size();
  if (genes == 0) return 0;
  std::vector<std::uint64_t> seen(std::bit_ceil(2 * genes));
  std::size_t distinct = 0;
  for (const Individual& member : members) {
    for (const Gene& gene : member.chromosome.genes) {
      const std::uint64_t hash = gene.hash() | 1;
      std::size_t slot = (hash >> 1) & (seen.size() - 1);
      while (seen[slot] != 0 && seen[slot] != hash) slot = (slot + 1) & (seen.size() - 1);
      if (std::exchange(seen[slot], hash) == 0) ++distinct;
    }
  }
  return static_cast<double>(distinct) / static_cast<double>(genes);
}

std::unique_ptr<Population> population_for(const Problem& problem, const SearchOptions& options, IslandPlace place) {
  if (options.fitness == FitnessKind::probe) return std::make_unique<PaperPopulation>(problem, options);
  return std::make_unique<RowPopulation>(problem, options, place);
}

}  // namespace

Island::Island(const Problem& problem, const SearchOptions& options, IslandPlace place, std::uint64_t seed)
    : population_(population_for(problem, options, place)) {
  options.check();
  Population& island = *population_;
  island.random = Random(seed, "island", place.index);
  island.members.assign(options.population, island.empty_individual());
  for (Individual& member : island.members) {
    if (options.start == FirstPopulation::truth_table) {
      member.chromosome =
          from_truth_table(problem.attributes(), problem.rows().classes(), options.genes, island.random);
    }
    island.evaluate(member);
  }
  island.count_work();
}

Island::Island(const Problem& problem, const SearchOptions& options, IslandPlace place, const IslandState& state)
    : population_(population_for(problem, options, place)) {
  Population& island = *population_;
  // The front first: it then keeps its own of any equals.
  for (const RuleBase& base : state.front) {
    Individual member{problem.encode(base)};
    island.evaluate(member);
  }
  for (std::size_t slot = 0; slot < state.population.size(); ++slot) {
    Individual& member = island.members.emplace_back(Individual{problem.encode(state.population[slot])});
    island.score(member);
    member.immigrant = state.immigrant.at(slot) != 0;
  }
  island.count_work();
  island.random = state.random;
  island.counts = state.counts;
}

Island::Island(Island&&) noexcept = default;
Island& Island::operator=(Island&&) noexcept = default;
Island::~Island() = default;

void Island::evolve() {
  Population& island = *population_;
  island.breed(++island.counts.generation * work_per_generation(island.problem, island.options));
  island.count_work();
}

std::vector<Chromosome> Island::emigrants(std::size_t count, Emigrants choice) {
  return population_->emigrants(count, choice);
}

void Island::receive_migrants(std::vector<Chromosome> migrants, Replaced choice, std::uint64_t interval) {
  Population& island = *population_;
  const std::uint64_t limit = island.counts.work + interval * work_per_generation(island.problem, island.options) / 2;
  island.random.shuffle(migrants);
  for (auto migrant = migrants.begin(); migrant != migrants.end() && island.counts.work < limit; ++migrant) {
    island.receive_migrant(*migrant, choice);
    island.count_work();
  }
}

IslandStatus Island::status() const {
  const Population& island = *population_;
  IslandStatus status{.counts = island.counts, .diversity = distinct_share_of_rules(island.members)};
  const auto note_best = [&](const Individual& individual) {
    status.best_fitness = std::max(status.best_fitness, individual.fitness);
    status.best_fidelity = std::max(status.best_fidelity, individual.fidelity);
  };
  for (const Individual& member : island.members) {
    status.mean_fitness += member.fitness / static_cast<double>(island.members.size());
    note_best(member);
  }
  if (island.options.survival == Survival::front) std::ranges::for_each(island.results(), note_best);

  const std::size_t limit = island.problem.limits().max_total_premises;
  for (std::size_t size = 1; size < 2 * limit; size *= 2) {
    status.front_profile.push_back(static_cast<float>(island.best_within(std::min(size, limit)).fidelity));
  }
  return status;
}

std::vector<Found> Island::front() const {
  const Population& island = *population_;
  const Individual& largest = island.best_within(island.problem.limits().max_total_premises);
  std::vector<Found> found;
  for (const Individual& member : island.results()) {
    if (member.chromosome.size() > largest.chromosome.size()) break;
    found.push_back({island.problem.decode(member.chromosome), member.fidelity, member.fitness});
    std::erase_if(found.back().base.rules, [](const Rule& rule) { return rule.premises.empty(); });
    if (island.options.fitness == FitnessKind::probe)
      found.back().base = {found.back().base.rules, {}, Reading::standalone};
  }
  return found;
}

IslandState Island::save() const {
  const Population& island = *population_;
  IslandState state{.random = island.random, .counts = island.counts};
  for (const Individual& member : island.members) {
    state.population.push_back(island.problem.decode(member.chromosome));
    state.immigrant.push_back(member.immigrant ? 1 : 0);
  }
  for (const Individual& member : island.results()) state.front.push_back(island.problem.decode(member.chromosome));
  return state;
}

std::uint64_t work_per_generation(const Problem& problem, const SearchOptions& options) {
  const std::size_t words = problem.rows().words();
  if (options.mutation == Mutation::guided || options.improve)
    return options.population * work::guided_child(words) *
           work::times_for(problem.uses_scores(), problem.rows().numbers() != nullptr);
  // The paper's operators score only the children that they change, whose rules soon have about three premises.
  const double changed = 1 - (1 - options.crossover_rate) * (1 - options.mutation_rate);
  const std::uint64_t scoring = options.fitness == FitnessKind::probe
                                    ? work::probe(options.genes)
                                    : 2 * work::pass(words / 2, 3 * options.genes, true);
  return options.population * (work::child + static_cast<std::uint64_t>(changed * static_cast<double>(scoring)));
}

std::vector<Found> merge_fronts(std::span<const std::vector<Found>> fronts, FitnessKind fitness) {
  std::vector<const Found*> all;
  for (const auto& front : fronts) {
    for (const Found& member : front) all.push_back(&member);
  }
  if (all.empty()) return {};
  if (fitness == FitnessKind::probe) return {**std::ranges::max_element(all, {}, &Found::fitness)};
  std::ranges::stable_sort(all, {}, [](const Found* one) { return std::pair(one->base.size(), -one->fidelity); });
  std::vector<Found> merged;
  for (const Found* member : all) {
    if (merged.empty() || member->fidelity > merged.back().fidelity) merged.push_back(*member);
  }
  return merged;
}

}  // namespace rulegen
