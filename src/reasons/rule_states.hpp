#pragma once

#include <string_view>
#include <vector>

#include "rule_set.hpp"
#include "rulegen/assembly/encoding.hpp"

namespace rulegen::reasons {

/// A rule base turned inside out: for each state of each variable, the rules that allow it. The rules that hold on a
/// row are then the AND of a set for each cell, and trying another value for a cell costs one more AND.
///
/// The default counts as a last rule with no premises. The terms of the scores follow it, each as a rule of its own
/// premises. Their knots are cuts too, so within one state a score is linear in the column.
class RuleStates {
 public:
  using Variable = RuleEncoding::Variable;

  explicit RuleStates(const RuleBase& base);
  RuleStates(const RuleStates&) = delete;
  RuleStates& operator=(const RuleStates&) = delete;

  const RuleBase& base() const { return base_; }
  const RuleEncoding& encoding() const { return encoding_; }
  const Space& space() const { return encoding_.space(); }
  const std::vector<Variable>& variables() const { return encoding_.variables(); }
  /// How many of the variables are columns. Those of the scores follow them.
  std::size_t columns() const { return columns_; }

  std::size_t missing_state(std::size_t variable) const { return space().states(variable) - 1; }
  /// Of a number, or of NaN for a missing cell.
  std::size_t state_of(std::size_t variable, double number) const;
  std::size_t state_of(std::size_t variable, std::string_view category) const;

  std::size_t default_rule() const { return base_.rules.size(); }
  RuleSet no_rules() const { return RuleSet(cubes_.size()); }
  /// The rules and terms whose premises do not contradict each other.
  const RuleSet& possible() const { return possible_; }
  const RuleSet& allowing(std::size_t variable, std::size_t state) const { return allowing_[variable][state]; }
  /// Those that hold somewhere in `region`.
  RuleSet meeting(const Cube& region) const;
  const Cube& cube(std::size_t rule) const { return cubes_[rule]; }
  const Space::Variables& variables_of(std::size_t rule) const { return variables_of_[rule]; }

  /// The rule that decides a row on which these hold.
  std::size_t deciding(const RuleSet& holding) const;
  /// The rules, and perhaps the default, whose conclusion is not that of `rule`.
  const RuleSet& differing(std::size_t rule) const { return differing_[conclusion_[rule]]; }
  /// A row that `decider` decides gets another conclusion exactly where some `target` among `differing(decider)` holds
  /// and none of these do. This is all that the searches know of how lists and standalone rules are read.
  RuleSet blockers(std::size_t target, std::size_t decider) const;
  const RuleSet& before(std::size_t rule) const { return before_[rule]; }

 private:
  void group_by_conclusion();

  const RuleBase& base_;
  RuleBase
      conditions_;  ///< The rules, the default, the terms, and last a rule that names the terms' columns and knots.
  RuleEncoding encoding_;
  std::size_t columns_;
  Cover cubes_;
  std::vector<Space::Variables> variables_of_;
  RuleSet possible_;
  std::vector<std::vector<RuleSet>> allowing_;
  std::vector<std::size_t> conclusion_;  ///< For each rule, a position in `differing_`.
  std::vector<RuleSet> differing_;
  std::vector<RuleSet> before_;
};

}  // namespace rulegen::reasons
