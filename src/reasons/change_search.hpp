#pragma once

#include <vector>

#include "choices.hpp"
#include "rulegen/logic/budget.hpp"

namespace rulegen::reasons {

/// Finds the smallest change that gives a row another conclusion, for rules that test only columns. It is a branch and
/// bound: move into a rule of another conclusion, and then out of each rule that still keeps the old one, by any of its
/// features. Each feature takes its cheapest choice that meets all demands on it so far. For one thread.
class ChangeSearch {
 public:
  ChangeSearch(const RuleStates& rules, const Choices& choices) : rules_(rules), choices_(choices) {}

  /// Empty when there is none.
  const std::vector<Move>& find(const LocatedRow& row);

 private:
  /// That a rule allows a feature, or does not.
  struct Demand {
    std::size_t feature;
    std::size_t rule;
    bool allows;
  };

  void search();
  void enter(std::size_t target, std::size_t position);
  void leave_blockers();
  template <class Next>
  void meeting(const Demand& demand, Next next);
  Move cheapest(std::size_t feature) const;
  const RuleSet& allowing(std::size_t feature) const;

  const RuleStates& rules_;
  const Choices& choices_;

  const LocatedRow* row_ = nullptr;
  std::vector<RuleSet> own_;  ///< For each feature, the rules that allow it unchanged.
  std::vector<Move> moves_;   ///< For each feature; without a choice while it is unchanged.
  std::vector<Demand> demands_;
  RuleSet blockers_;
  Cost cost_;
  Budget budget_{0};
  int most_columns_ = 0;
  bool last_resorts_ = false;
  std::vector<Move> best_;
  Cost least_;
};

}  // namespace rulegen::reasons
