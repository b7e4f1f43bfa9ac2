#include "population.hpp"

#include <algorithm>
#include <numeric>

namespace rulegen {

void Population::credit(Individual& parent, const Individual& child) {
  if (!parent.immigrant || standing(child) <= standing(parent)) return;
  parent.immigrant = false;
  ++counts.migrants_improved;
}

Individual& Population::tournament() {
  Individual& one = random.pick(members);
  Individual& other = random.pick(members);
  return standing(one) >= standing(other) ? one : other;
}

void Population::replace_all_but_elite(const std::function<void(std::size_t slot, Individual& child)>& breed) {
  // Kept between generations, so that children reuse the memory of their grandparents.
  thread_local std::vector<Individual> next;
  next.resize(members.size());
  for (std::size_t slot = options.elite; slot < members.size(); ++slot) breed(slot, next[slot]);

  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::partial_sort(order, order.begin() + options.elite, {},
                            [&](std::size_t i) { return std::pair(-members[i].fitness, i); });
  for (std::size_t slot = 0; slot < options.elite; ++slot) next[slot] = members[order[slot]];
  members.swap(next);
}

std::vector<std::size_t> Population::shuffled_slots() {
  std::vector<std::size_t> slots(members.size());
  std::iota(slots.begin(), slots.end(), 0);
  random.shuffle(slots);
  return slots;
}

}  // namespace rulegen
