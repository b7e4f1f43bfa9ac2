#pragma once

#include "rulegen/search/objective.hpp"

namespace rulegen {

/// The stake of a rule that gives a class: covering a row of that class fixes it, and covering any other breaks it.
class ClassStake : public Stake {
 public:
  ClassStake(Evaluator& evaluator, const Chromosome& owner, Scratch rows, ClassId then)
      : evaluator_(evaluator), owner_(owner), rows_(std::move(rows)), own_(evaluator.rows().range_of(then)) {}

  const Scratch& rows() const override { return rows_; }
  Effect effect(const Scratch& among, std::span<const Literal> literals, Word* out) override;
  void draw_rows(const Scratch& among, const Effect& effect, double count, double breakage, Random& random,
                 std::vector<RowGain>& drawn) override;

 private:
  Evaluator& evaluator_;
  const Chromosome& owner_;
  Scratch rows_;
  WordRange own_;
};

}  // namespace rulegen
