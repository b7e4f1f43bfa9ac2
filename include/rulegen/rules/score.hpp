#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"
#include "rulegen/rules/figures.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// What rules are compared with, for each row. Any part may be empty. A negative class or a NaN leaves the row out of
/// that comparison, and a weight of 0 out of all.
struct Reference {
  std::span<const ClassId> answers;  ///< The model's outcomes, as positions in the classes.
  std::span<const ClassId> labels;
  std::span<const double> weights;
  std::span<const double> answer_numbers;
  std::span<const double> label_numbers;
  std::span<const ClassId> of_interest;   ///< 1 where the label is the class of interest, and 0 where it is another.
  std::span<const double> probabilities;  ///< The model's, of that class.
  Extent usual;                           ///< Of the model's numbers in training.
};

/// Figures on the rows that one rule decides. The default of standalone rules has the undecided rows.
struct RuleScore {
  std::uint64_t rows = 0;
  Share precision;                       ///< The model gives the rule's class.
  Share accuracy;                        ///< The label is the rule's class.
  std::vector<std::uint64_t> by_answer;  ///< Rows for each class. Only with Detail::confusions.
  std::vector<std::uint64_t> by_label;
  Share share;  ///< These rows among all.

  /// The same on all the rows on which its premises hold, whatever the other rules say.
  struct Alone {
    Share share;
    Share precision;
    Share accuracy;
    bool operator==(const Alone&) const = default;
  } alone;

  Extent given;  ///< The numbers that it gives.
  Differences from_network;
  Differences from_labels;
  std::uint64_t far_outside = 0;  ///< Rows whose number is far from `Reference::usual`.

  bool operator==(const RuleScore&) const = default;
};

struct ClassScore {
  std::string name;
  std::uint64_t predicted = 0;  ///< Rows to which the rule base gives this class.
  Share fidelity;               ///< Of the rows to which the model gives this class, those where the rules do too.
  /// The paper's figure: of this class's rows (by label, or else by answer), those on which any of its rules holds,
  /// whatever the rules above say. The default holds where no rule does.
  Share coverage;
  Share precision;   ///< Of the rows to which the rules give this class, those where the model does too.
  Share accuracy;    ///< Of the same rows, those with this label.
  Share found;       ///< Of the rows with this label, those to which the rules give it.
  Share given;       ///< Of all rows, those to which the rules give it.
  Share decided;     ///< Of the rows to which the model gives this class, those that the rules decide.
  Share answered;    ///< Of all rows with an answer, those with this one: the fidelity of always giving it.
  Share labelled;    ///< The same for the labels.
  Share label_rate;  ///< Of the rows to which the rules give this class, those labelled with the class of interest.
  Share network_label_rate;  ///< The same of those to which the model gives it.

  bool operator==(const ClassScore&) const = default;
};

struct Score {
  std::uint64_t rows = 0;
  Share fidelity;  ///< On the decided rows, as is `accuracy`.
  Share accuracy;
  Share network_accuracy;
  std::vector<RuleScore> rules;  ///< The default comes last.
  std::vector<ClassScore> classes;
  Share decided;  ///< Only standalone rules leave rows undecided.
  std::optional<Auc> network_auc;

  Differences from_network;  ///< These three are for rules that give numbers.
  Differences from_labels;
  Differences network_from_labels;

  bool operator==(const Score&) const = default;
};

enum class Detail { totals, confusions };

/// Measures rule bases against a model's answers and the labels. Rows may come in any number of pieces, so that a
/// table of any length needs constant memory. A premise that several bases share is tested once, so a whole front
/// costs little more than its largest member.
class Scorer {
 public:
  /// Throws InputError when a rule gives a class that is not in `classes`.
  Scorer(std::span<const RuleBase> bases, std::span<const std::string> classes, Detail detail);

  void add(const Table& table, const Reference& reference);
  /// For a class that turns up in later rows. It takes the next position.
  void add_class(const std::string& name);
  /// One for each base, on the rows so far.
  const std::vector<Score>& scores() const { return scores_; }

 private:
  std::vector<RuleBase> bases_;
  std::vector<std::vector<ClassId>> rule_classes_;
  Detail detail_;
  std::vector<Score> scores_;
  AucCounter ranking_;
  Differences network_from_labels_;
};

/// One rule base on one table, with confusions.
Score score_rules(const RuleBase& base, const Table& table, std::span<const std::string> classes,
                  const Reference& reference);

/// Each member on one table, without confusions.
std::vector<Score> score_front(std::span<const RuleBase> front, const Table& table,
                               std::span<const std::string> classes, const Reference& reference);

/// `[actual][predicted]` counts of the decided rows.
using Confusion = std::vector<std::vector<std::uint64_t>>;

/// `actual` is `&RuleScore::by_answer` or `&RuleScore::by_label`, of a score with confusions.
Confusion confusion(const RuleBase& base, const Score& score, std::vector<std::uint64_t> RuleScore::*actual);

}  // namespace rulegen
