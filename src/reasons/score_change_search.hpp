#pragma once

#include <optional>
#include <vector>

#include "trial_row.hpp"

namespace rulegen::reasons {

/// Finds a small change for rules with scores, through which one column can stand in for another. Within a choice every
/// score is linear in the column, so the nearest change of one column is solved for exactly. Where no column is enough,
/// it moves those that bring the row closest to another conclusion until one more is. For one thread.
class ScoreChangeSearch {
 public:
  ScoreChangeSearch(const RuleStates& rules, const Choices& choices);

  /// Empty when it finds none. `plain` is a change that ignores the scores, which is taken if it works.
  const std::vector<Move>& find(const LocatedRow& row, const std::vector<Move>& plain);

 private:
  /// The values of a score on which a rule can hold.
  struct Bounds {
    std::size_t variable;
    double low;
    double high;
    double scale;  ///< About what one column can do to the score.
  };

  bool changed();
  bool is_moved(std::size_t feature) const;
  std::optional<NumberRange> open_range(std::size_t feature, const Choice& choice) const;
  void consider(const Move& move, std::optional<Move>& best);
  void consider_solutions(const Move& start, const NumberRange& range, std::optional<Move>& best);
  void consider_feature(std::size_t feature, std::optional<Move>& best);
  bool finish();
  double shortfall(std::size_t target) const;
  bool step_toward(std::size_t target);
  bool combine();
  void shrink();

  const RuleStates& rules_;
  const Choices& choices_;
  std::vector<std::vector<Bounds>> bounds_;  ///< For each rule.
  TrialRow trial_;

  const LocatedRow* row_ = nullptr;
  double number_ = 0;          ///< The row's prediction, for rules that give numbers.
  bool last_resorts_ = false;  ///< These include numbers beyond the range of training.
  bool any_number_ = false;    ///< Whether another number from the same conclusion counts as a change.
  std::vector<Move> moves_;    ///< Those that `trial_` has made.
};

}  // namespace rulegen::reasons
