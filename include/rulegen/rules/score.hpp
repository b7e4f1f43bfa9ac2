#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// So many rows out of so many. With no rows, as when labels or answers were not given, it is not known.
struct Share {
  std::uint64_t hits = 0;
  std::uint64_t rows = 0;

  bool known() const { return rows > 0; }
  /// 0 when not known.
  double value() const { return known() ? static_cast<double>(hits) / static_cast<double>(rows) : 0; }
  /// The ends of the 95% Wilson interval.
  double low() const;
  double high() const;
  bool operator==(const Share&) const = default;
};

/// What rules are compared with: for each row a position in the classes, or a negative number to leave the row out
/// of that comparison. Either may be empty.
struct Reference {
  std::span<const ClassId> answers;  ///< The network's.
  std::span<const ClassId> labels;
};

/// Figures on the rows that one rule decides.
struct RuleScore {
  std::uint64_t rows = 0;
  Share precision;                       ///< The network gives the rule's class.
  Share accuracy;                        ///< The label is the rule's class.
  std::vector<std::uint64_t> by_answer;  ///< Rows for each class. Only with Detail::confusions.
  std::vector<std::uint64_t> by_label;

  bool operator==(const RuleScore&) const = default;
};

struct ClassScore {
  std::string name;
  std::uint64_t predicted = 0;  ///< Rows to which the rule base gives this class.
  Share fidelity;               ///< Of the rows to which the network gives this class, those where the rules do too.
  /// The paper's figure: of this class's rows (by label, or else by answer), those on which any of its rules holds,
  /// whatever the rules above say. The default holds where no rule does.
  Share coverage;

  bool operator==(const ClassScore&) const = default;
};

struct Score {
  std::uint64_t rows = 0;
  Share fidelity;
  Share accuracy;
  Share network_accuracy;
  std::vector<RuleScore> rules;  ///< The default comes last.
  std::vector<ClassScore> classes;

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

  void add(const Table& table, Reference reference);
  /// For a class that turns up in later rows. It takes the next position.
  void add_class(const std::string& name);
  /// One for each base, on the rows so far.
  const std::vector<Score>& scores() const { return scores_; }

 private:
  std::vector<RuleBase> bases_;
  std::vector<std::vector<ClassId>> rule_classes_;
  Detail detail_;
  std::vector<Score> scores_;
};

/// One rule base on one table, with confusions.
Score score_rules(const RuleBase& base, const Table& table, std::span<const std::string> classes, Reference reference);

/// Each member on one table, without confusions.
std::vector<Score> score_front(std::span<const RuleBase> front, const Table& table,
                               std::span<const std::string> classes, Reference reference);

/// `[actual][predicted]` counts of rows.
using Confusion = std::vector<std::vector<std::uint64_t>>;

/// `actual` is `&RuleScore::by_answer` or `&RuleScore::by_label`, of a score with confusions.
Confusion confusion(const RuleBase& base, const Score& score, std::vector<std::uint64_t> RuleScore::*actual);

}  // namespace rulegen
