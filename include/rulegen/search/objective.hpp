#pragma once

#include <memory>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/search/evaluator.hpp"

namespace rulegen {

/// What a rule would change: the rows that it would put right and those that it would put wrong.
struct Effect {
  Tally fixed;
  Tally broken;
  std::int64_t gain = 0;  ///< By how much the loss would fall.
};

/// A row, and by how much the loss falls if a rule covers it; negative when it rises.
struct RowGain {
  RowGain(std::size_t row, float gain) : row(static_cast<std::uint32_t>(row)), gain(gain) {}
  std::uint32_t row;
  float gain;
};

/// The rows at stake at one rule: those whose loss depends on whether it covers them, while the other rules stay as
/// they are. With them, trying a premise costs one pass however long the list is.
class Stake {
 public:
  virtual ~Stake() = default;

  virtual const Scratch& rows() const = 0;
  /// Of covering the rows of `among` that satisfy `literals`. Stores them in `out`, unless it is null.
  virtual Effect effect(const Scratch& among, std::span<const Literal> literals, Word* out) = 0;
  /// Appends about `count` rows of `among` that covering fixes and as many that it breaks, scaled to stand for all.
  /// `effect` is that of `among`, and the broken rows count `breakage` times.
  virtual void draw_rows(const Scratch& among, const Effect& effect, double count, double breakage, Random& random,
                         std::vector<RowGain>& drawn) = 0;
};

/// A chromosome with the cover of each gene.
struct Covered {
  const Chromosome& chromosome;
  std::span<const Scratch> covers;
};

struct Loss {
  std::int64_t total = 0;
  std::int64_t wrong_weight = 0;  ///< Of the rows that a new rule could mend.
};

/// A class, or a number that has no slot yet.
using NewConclusion = std::variant<ClassId, double>;

/// What the search minimises. The operators know of the task only what this tells them, so another form of rule base
/// is another Objective. Losses are whole numbers, in the units of the rows' weights, so no order of sums matters.
class Objective {
 public:
  virtual ~Objective() = default;

  /// From the genes alone. A gene with no literal is no rule.
  virtual std::int64_t loss(Evaluator& evaluator, const Chromosome& chromosome) const = 0;
  /// The same from the covers. Stores the rows that a new rule could mend in `wrong`, unless it is null.
  virtual Loss loss(Evaluator& evaluator, Covered rules, Word* wrong) const = 0;
  /// For the rows that the gene at `position` decides, or past the last gene, for the default.
  virtual NewConclusion best_conclusion(Evaluator& evaluator, Covered rules, std::size_t position,
                                        std::optional<ClassId> barred) const = 0;
  /// For a new rule that is to mend this row.
  virtual NewConclusion conclusion_for(Evaluator& evaluator, Covered /*rules*/, std::size_t row,
                                       Random& /*random*/) const {
    ClassId answer = 0;
    while (evaluator.rows().range_of(answer).end <= row / 64) ++answer;
    return answer;
  }
  /// The loss of a row of weight 1 on which the rules are of no use.
  virtual std::int64_t unit() const { return 1; }
  /// Whether the first rule that holds decides. If not, every rule must keep a promise by itself, and one that breaks
  /// it has a negative gain.
  virtual bool ordered() const { return true; }
  /// The cover at `position` is not read.
  virtual std::unique_ptr<Stake> stake(Evaluator& evaluator, Covered rules, std::size_t position) const = 0;
};

/// An ordered list of rules for classes. The loss is the weight of the rows on which it differs from the model.
std::shared_ptr<const Objective> list_objective();

/// Rules in no order, which leave rows undecided. The loss is the weight of those rows, and more than all the weight
/// when a rule, or all of them together, agree with the model on less than `min_agreement` of their rows.
std::shared_ptr<const Objective> standalone_objective(const BitRows& rows, double min_agreement);

/// An ordered list of rules that conclude numbers. The loss is the squared difference from the model, over the
/// variance.
std::shared_ptr<const Objective> number_objective(const BitRows& rows);

}  // namespace rulegen
