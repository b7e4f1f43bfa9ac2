#include <algorithm>
#include <numeric>

#include "population.hpp"

namespace rulegen {
namespace {

std::vector<std::size_t> shuffled_slots(Population& population) {
  std::vector<std::size_t> slots(population.members.size());
  std::iota(slots.begin(), slots.end(), 0);
  population.random.shuffle(slots);
  return slots;
}

/// Members of the front, at the sizes on which this island works.
std::vector<Chromosome> best_of_front(Population& population, std::size_t count) {
  const std::vector<std::size_t> slots = shuffled_slots(population);
  std::vector<Chromosome> chosen;
  for (std::size_t tries = 0; tries < 3 * count && chosen.size() < count; ++tries) {
    const Niche niche = population.niches.of(slots[tries % slots.size()], population.front);
    const Chromosome& member = population.front.within(niche.draw_size(population.random)).chromosome;
    if (std::ranges::find(chosen, member) == chosen.end()) chosen.push_back(member);
  }
  return chosen;
}

std::ptrdiff_t shared_genes(const Chromosome& one, const Chromosome& other) {
  return std::ranges::count_if(one.genes,
                               [&](const Gene& g) { return std::ranges::find(other.genes, g) != other.genes.end(); });
}

}  // namespace

std::vector<Chromosome> choose_emigrants(Population& population, std::size_t count, Emigrants choice) {
  if (choice == Emigrants::best && population.by_front()) return best_of_front(population, count);
  std::vector<std::size_t> slots = shuffled_slots(population);
  const auto standing = [&](std::size_t slot) { return population.standing(population.members[slot]); };
  if (choice == Emigrants::best) std::ranges::stable_sort(slots, std::greater(), standing);
  std::vector<Chromosome> chosen;
  for (std::size_t i = 0; i < std::min(count, slots.size()); ++i) {
    if (choice == Emigrants::tournament) {
      std::size_t& rival = slots[i + population.random.below(slots.size() - i)];
      if (standing(rival) > standing(slots[i])) std::swap(rival, slots[i]);
    }
    chosen.push_back(population.members[slots[i]].chromosome);
  }
  return chosen;
}

void settle_migrant(Population& population, const Chromosome& migrant, Replaced choice) {
  auto& members = population.members;
  if (std::ranges::find(members, migrant, &Individual::chromosome) != members.end()) return;
  Individual arrival{migrant};
  bool accepted = population.evaluate(arrival);

  std::vector<std::size_t> slots = shuffled_slots(population);
  if (population.by_front()) {
    std::erase_if(slots, [&](std::size_t slot) {
      return population.niches.of(slot, population.front).distance(migrant.size()) > 0;
    });
  }
  const auto claim_to_stay = [&](std::size_t slot) {
    if (choice == Replaced::worst) return population.standing(members[slot]);
    return choice == Replaced::similar ? -static_cast<double>(shared_genes(migrant, members[slot].chromosome)) : 0.0;
  };
  const auto slot = std::ranges::min_element(slots, {}, claim_to_stay);
  if (slot != slots.end() && population.standing(arrival) >= population.standing(members[*slot])) {
    arrival.immigrant = true;
    members[*slot] = std::move(arrival);
    accepted = true;
  }
  if (accepted) ++population.counts.migrants_accepted;
}

}  // namespace rulegen
