#pragma once

#include <vector>

#include "rulegen/search/gene.hpp"
#include "rulegen/search/score_slot.hpp"

namespace rulegen {

/// A rule base as the search breeds it: a gene for each rule, a default, and the scores that its genes refer to. It
/// means something only beside the Problem that numbered its attributes.
struct Chromosome {
  std::vector<Gene> genes;
  ClassId otherwise = 0;
  std::vector<ScoreSlot> slots;

  /// The total of premises, those of each score that is in use counted once.
  std::size_t size() const {
    std::size_t total = slots.empty() ? 0 : size_of_scores();
    for (const Gene& gene : genes) total += gene.literals.size();
    return total;
  }

  /// Takes over the slots of `other`, and returns a gene of it as it reads here.
  Gene adopt(const Chromosome& other, Gene gene);
  void adopt_default(const Chromosome& other);
  /// Leaves the slots that are in use, each once and in the order of first use, so that equal rule bases are equal.
  void tidy_slots();

  bool operator==(const Chromosome&) const = default;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& genes& otherwise& slots;
  }

 private:
  std::size_t size_of_scores() const;
};

}  // namespace rulegen
