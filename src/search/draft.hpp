#pragma once

#include <optional>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/search/objective.hpp"

namespace rulegen {

struct WrongRow {
  std::size_t row = 0;
  ClassId answer = 0;
  std::size_t decider = 0;  ///< The gene that misclassifies it, or the number of genes for the default.
};

/// A chromosome being edited. It keeps each gene's cover, and works out again only what an edit has made stale.
class Draft {
 public:
  Draft(Evaluator& evaluator, Chromosome chromosome);

  Evaluator& evaluator() const { return evaluator_; }
  const Chromosome& chromosome() const { return chromosome_; }
  const Gene& gene(std::size_t position) const { return chromosome_.genes[position]; }
  std::size_t genes() const { return chromosome_.genes.size(); }

  void insert(std::size_t position, Gene gene);
  void replace(std::size_t position, Gene gene);
  void erase(std::size_t position);
  void set_default(ClassId otherwise);
  /// Past the last gene, these two are the default's.
  ClassId conclusion(std::size_t position) const {
    return position < genes() ? gene(position).then : chromosome_.otherwise;
  }
  void conclude(std::size_t position, ClassId conclusion);
  /// Gives each rule that concludes a constant the mean of the rows that it now decides.
  void refit_constants();

  /// All covers but that at `except`, which may be stale.
  std::span<const Scratch> covers(std::size_t except);
  std::int64_t loss();
  std::unique_ptr<Stake> stake(std::size_t position);
  /// Drawn by weight. Empty when there is none.
  std::optional<WrongRow> wrong_row(Random& random);
  /// For the rows that the gene at `position` decides, or the default past the last gene.
  ClassId best_conclusion(std::size_t position, std::optional<ClassId> barred = std::nullopt);
  /// Returns the literal for being below its threshold.
  Literal add_slot(ScoreSlot slot);

  /// Drops the genes that are empty or break the user's limits. False when the list as a whole breaks them.
  bool enforce_limits();

  /// For checked builds: whether `gene` at `position` saves that much, by two full scorings that count no work.
  bool has_gain(std::size_t position, const Gene& gene, std::int64_t gain) const;
  const Objective& objective() const { return evaluator_.problem().objective(); }

 private:
  std::int64_t full_loss(const Chromosome& chromosome) const;
  /// How many of the table's rows the gene decides.
  std::int64_t support(std::size_t position);
  ClassId placed(NewConclusion conclusion);

  Evaluator& evaluator_;
  Chromosome chromosome_;
  std::vector<Scratch> covers_;  ///< Empty where stale.
  std::optional<std::int64_t> loss_;
};

}  // namespace rulegen
