#pragma once

#include <optional>

#include "draft.hpp"
#include "proposal.hpp"

namespace rulegen {

/// What the operators on one child share.
struct Editing {
  Draft& draft;
  Random& random;
  double price;  ///< The loss that one premise must save to be worth its place, at this size.
  bool improve;
};

/// Edits one gene of a draft against the rows at stake, so that each trial costs one pass whatever the other genes.
class RuleEditor {
 public:
  RuleEditor(const Editing& editing, std::size_t position);

  const Gene& gene() const { return gene_; }
  /// The loss that the gene saves.
  std::int64_t gain();
  /// The gain that would go with one literal.
  std::int64_t worth(std::size_t index);

  /// Adds premises around a row until the rule does more good than harm and one more would not pay.
  void grow(std::size_t anchor);
  /// Adds the best premise, whether or not it pays.
  void add_premise();
  /// Exchanges a premise for the best on another column, whether or not that is better.
  void swap_premise(std::size_t index);
  void drop_literal(std::size_t index);
  /// Moves one threshold at random, and tunes another to it. On the edge of a promise, none can gain alone.
  void trade_thresholds();

  /// Moves each threshold while that helps, and drops the literals worth at most `least`.
  void tune(double least);
  /// Looks for a better premise in place of each, then tunes. Does nothing when local improvement is off.
  void improve();
  /// Writes the gene back, or erases it when it gains at most `least` a premise.
  void finish(double least = 0);

 private:
  /// Leaves the rows at stake that `rest` covers in `narrowed_`.
  Effect narrow(const Gene& rest);
  std::int64_t gain_of(const Gene& gene);
  ColumnChoice choose_columns(const Gene& rest, std::optional<std::uint32_t> barred);
  /// `rest`, already narrowed to, with the best term added. Empty when there is none within the limits.
  std::optional<Gene> extend(const Gene& rest, ProposalRequest request, std::optional<std::uint32_t> barred = {});
  Gene without_term(std::size_t index) const;
  /// `gene` is `rest`, already narrowed to, and one more term, whose threshold it tunes.
  Gene tuned_to_promise(Gene gene, const Gene& rest);
  void shift_threshold(std::size_t index);
  void adopt(Gene gene, std::optional<std::int64_t> gain = std::nullopt);

  const Editing& editing_;
  Evaluator& evaluator_;
  const Attributes& attributes_;
  std::size_t position_;
  Gene gene_;
  std::optional<std::int64_t> gain_;
  std::unique_ptr<Stake> stake_;
  Scratch narrowed_;
};

}  // namespace rulegen
