#include "rulegen/search/chromosome.hpp"

#include <algorithm>

namespace rulegen {
namespace {

/// Points a reference at the same slot in another list, to which it adds the slot if it is missing.
Literal moved_slot(Literal literal, const std::vector<ScoreSlot>& from, std::vector<ScoreSlot>& to) {
  const ScoreSlot& slot = from[slot_of(literal)];
  const auto place = static_cast<std::size_t>(std::ranges::find(to, slot) - to.begin());
  if (place == to.size()) to.push_back(slot);
  return literal_of_slot(place) + (literal & 1);
}

ClassId moved_conclusion(ClassId conclusion, const std::vector<ScoreSlot>& from, std::vector<ScoreSlot>& to) {
  return is_number(conclusion) ? static_cast<ClassId>(moved_slot(conclusion, from, to)) : conclusion;
}

void move_slots(Gene& gene, const std::vector<ScoreSlot>& from, std::vector<ScoreSlot>& to) {
  for (Literal& literal : gene.literals) literal = on_score(literal) ? moved_slot(literal, from, to) : literal;
  std::sort(gene.literals.begin(), gene.literals.end());
  gene.literals.erase(std::unique(gene.literals.begin(), gene.literals.end()), gene.literals.end());
  gene.then = moved_conclusion(gene.then, from, to);
}

}  // namespace

std::size_t Chromosome::size_of_scores() const {
  boost::container::small_vector<std::uint64_t, 16> counted;
  std::size_t total = 0;
  const auto count = [&](Literal literal) {
    const ScoreSlot& slot = slots[slot_of(literal)];
    if (slot.size() == 0 || std::ranges::find(counted, slot.score_hash()) != counted.end()) return;
    counted.push_back(slot.score_hash());
    total += slot.size();
  };
  for (const Gene& gene : genes) {
    for (const Literal literal : gene.literals) {
      if (on_score(literal)) count(literal);
    }
    if (is_number(gene.then)) count(gene.then);
  }
  if (is_number(otherwise)) count(otherwise);
  return total;
}

Gene Chromosome::adopt(const Chromosome& other, Gene gene) {
  if (!other.slots.empty()) move_slots(gene, other.slots, slots);
  return gene;
}

void Chromosome::adopt_default(const Chromosome& other) {
  otherwise = moved_conclusion(other.otherwise, other.slots, slots);
}

void Chromosome::tidy_slots() {
  if (slots.empty()) return;
  const std::vector<ScoreSlot> before = std::exchange(slots, {});
  for (Gene& gene : genes) move_slots(gene, before, slots);
  otherwise = moved_conclusion(otherwise, before, slots);
}

}  // namespace rulegen
