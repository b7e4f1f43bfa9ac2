#include <algorithm>

#include "population.hpp"

namespace rulegen {
namespace {

std::ptrdiff_t shared_genes(const Chromosome& one, const Chromosome& other) {
  return std::ranges::count_if(one.genes,
                               [&](const Gene& g) { return std::ranges::find(other.genes, g) != other.genes.end(); });
}

}  // namespace

std::vector<Chromosome> Population::emigrants(std::size_t count, Emigrants choice) {
  std::vector<std::size_t> slots = shuffled_slots();
  const auto standing_at = [&](std::size_t slot) { return standing(members[slot]); };
  if (choice == Emigrants::best) std::ranges::stable_sort(slots, std::greater(), standing_at);
  std::vector<Chromosome> chosen;
  for (std::size_t i = 0; i < std::min(count, slots.size()); ++i) {
    if (choice == Emigrants::tournament) {
      std::size_t& rival = slots[i + random.below(slots.size() - i)];
      if (standing_at(rival) > standing_at(slots[i])) std::swap(rival, slots[i]);
    }
    chosen.push_back(members[slots[i]].chromosome);
  }
  return chosen;
}

void Population::receive_migrant(const Chromosome& migrant, Replaced choice) {
  if (std::ranges::find(members, migrant, &Individual::chromosome) != members.end()) return;
  Individual arrival{migrant};
  bool accepted = evaluate(arrival);

  std::vector<std::size_t> slots = shuffled_slots();
  std::erase_if(slots, [&](std::size_t slot) { return !suits(slot, migrant.size()); });
  const auto claim_to_stay = [&](std::size_t slot) {
    if (choice == Replaced::worst) return standing(members[slot]);
    return choice == Replaced::similar ? -static_cast<double>(shared_genes(migrant, members[slot].chromosome)) : 0.0;
  };
  const auto slot = std::ranges::min_element(slots, {}, claim_to_stay);
  if (slot != slots.end() && standing(arrival) >= standing(members[*slot])) {
    arrival.immigrant = true;
    members[*slot] = std::move(arrival);
    accepted = true;
  }
  if (accepted) ++counts.migrants_accepted;
}

}  // namespace rulegen
