#pragma once

#include <vector>

#include "choices.hpp"

namespace rulegen::reasons {

/// A row on which moves are tried. Unlike a LocatedRow it works out its own scores, in the evaluator's order of
/// addition, so that a value at a threshold falls on the same side.
class TrialRow {
 public:
  TrialRow(const RuleStates& rules, const Choices& choices);

  void start(const LocatedRow& row);
  /// These two take effect at the next `evaluate`.
  void make(const Move& move);
  void undo(std::size_t feature);
  void evaluate();

  std::size_t decider() const { return decider_; }
  /// The prediction, for rules that give numbers.
  double number() const;
  const RuleSet& holding() const { return holding_; }
  const RuleSet& allowing(std::size_t feature) const { return allowing_[feature]; }
  /// Of a variable that is a score.
  double score(std::size_t variable) const { return sums_[score_of_[variable - rules_.columns()]]; }
  /// What that score gains for each unit of a column that stays within `range`.
  double slope(std::size_t variable, std::size_t column, const NumberRange& range) const;

 private:
  struct Term {
    const ScoreTerm* term;
    std::size_t rule;    ///< Its premises, among those of RuleStates.
    std::size_t column;  ///< A variable; RuleSet::none for points.
  };

  double value_of(const Term& term) const;

  const RuleStates& rules_;
  const Choices& choices_;
  std::vector<std::vector<Term>> terms_;  ///< For each of the base's scores.
  std::vector<std::size_t> score_of_;     ///< For each variable that is a score, its position among those.
  std::vector<std::size_t> concluded_;    ///< The same for each rule that concludes one.

  const LocatedRow* row_ = nullptr;
  std::vector<RuleSet> own_, allowing_;
  std::vector<double> numbers_, sums_;
  RuleSet holding_;
  std::size_t decider_ = 0;
};

}  // namespace rulegen::reasons
