#pragma once

#include <optional>
#include <string>
#include <vector>

#include "network_decision.hpp"
#include "reason_words.hpp"

namespace rulegen {

/// What `predict` says about each row for a rule base: the prediction and, with --explain, the deciding rule, the
/// reason, the change, and what the rules and a model make of the changed row.
class RuleCells {
 public:
  /// Both must outlive it.
  RuleCells(const RuleFile& file, const PredictRequest& request);
  RuleCells(const RuleCells&) = delete;
  RuleCells& operator=(const RuleCells&) = delete;

  /// The table's columns that it needs: first those of the rules, then a model's.
  const std::vector<WantedColumn>& wanted() const { return wanted_; }
  std::vector<std::string> names() const;

  /// Readies it for these rows, which have the `wanted` columns and are decided by these rules.
  void take(Table table, std::vector<RuleIndex> deciding);
  /// Several threads may call it.
  void write(std::size_t row, OutputLine& line) const;
  /// Each row's prediction, if the rules give numbers.
  const std::vector<double>& numbers() const { return before_.numbers; }
  /// In words, how many of the changes so far change the model too. Empty without a model.
  std::string model_summary() const;

 private:
  /// What the rules and the model say about some rows.
  struct Predictions {
    std::vector<RuleIndex> deciding;
    std::vector<double> numbers;
    Outcomes model;
  };
  /// What all rows that one rule decides share, spelt for the output.
  struct RuleTexts {
    std::string prediction, number, precision;
  };

  void write_prediction(const Predictions& predictions, std::size_t row, OutputLine& line) const;
  bool model_changes(std::size_t row) const;

  const RuleBase& base_;
  bool json_;
  std::vector<RuleTexts> texts_;
  std::vector<WantedColumn> wanted_;
  std::optional<Explainer> explainer_;
  std::optional<ReasonWords> words_;
  std::optional<Network> network_;
  std::optional<NetworkDecision> decision_;
  std::uint64_t changes_ = 0, model_changes_ = 0;

  Table table_;
  Explanations explanations_;
  Predictions before_, after_;
};

}  // namespace rulegen
