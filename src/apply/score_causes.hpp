#pragma once

#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {

/// Splits a score into a baseline and the causes that move a row away from it. A term's own value is no measure of
/// that: a date counts from 1970, and a low income under a negative weight comes to almost nothing. So a column counts
/// by how far its terms lie from their value at `missing_as`, which a run sets to the column's typical value.
class ScoreCauses {
 public:
  /// Premises that give points, or all the terms on one column under the same premises.
  struct Cause {
    std::vector<Premise> premises;
    std::string column;  ///< Empty for premises alone.
    double typical = 0;  ///< The cell at which the column counts for nothing.
    /// For premises alone, their points. For a column, what its terms give at `typical`.
    double points = 0;
    std::vector<std::size_t> terms;  ///< The score's terms on the column.
  };
  /// Which side of a threshold is to be explained.
  enum class Side { high, low, either };

  explicit ScoreCauses(const Scorecard& score);

  /// The score of a row with typical cells on which no premises hold. A row's effects add up to the rest.
  double baseline() const { return baseline_; }
  const std::vector<Cause>& causes() const { return causes_; }

  /// Readies it for the rows of a table. Several threads may then call the other members.
  void take(const RuleBase& base, const Table& table);
  double score(std::size_t row) const { return scores_[row]; }
  double effect(std::size_t cause, std::size_t row) const { return effects_[cause][row]; }
  /// The causes with any effect on a row, with those that push it furthest to `side` first.
  std::vector<std::size_t> ranked(std::size_t row, Side side) const;
  /// At most `most` causes that push a row to `side`, and then premises whose points would have pulled it back.
  std::vector<std::size_t> leading(std::size_t row, Side side, std::size_t most) const;

 private:
  Cause& cause_for(const std::vector<Premise>& premises, const std::string& column, double typical);

  std::string name_;
  double baseline_;
  std::vector<Cause> causes_;
  std::vector<std::vector<double>> effects_;  ///< For each cause, on each row.
  std::vector<double> scores_;
};

}  // namespace rulegen
