#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compared_columns.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/apply/feed_check.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// Reads the table that `evaluate` is given, and adds to each chunk what the rules are compared with: the labels, and
/// the answers of a network or of a column. The table may be a pipe, so the rules' columns, the network's columns and
/// the labels all come from one reading.
class EvaluationStream {
 public:
  EvaluationStream(const EvaluateRequest& request, const RuleFile& rules);

  /// The next rows; none at the end.
  std::vector<EvaluationChunk> next();
  /// The rules' classes, then others as they turn up.
  const std::vector<std::string>& classes() const { return comparison_.classes; }
  const Comparison& comparison() const { return comparison_; }

  /// Of the network's columns.
  const FeedCheck& network_check() const { return network_check_; }
  const TableStream& table() const { return stream_; }
  const std::optional<LabelColumn>& labels() const { return labels_; }
  const std::optional<AnswerColumn>& answers() const { return answers_; }
  /// The column of `--by`, as the table spells it.
  const std::string& by() const { return by_; }

 private:
  /// A chunk, with the network's answers not yet decided: its outputs may have to be named first.
  using Undecided = std::pair<EvaluationChunk, Answers>;

  void carry_by(const Layout& layout);
  void find_labels(const RuleFile& rules);
  std::optional<Undecided> read();
  /// Makes sure that the network's outputs are what the decision needs. Where naming them takes labelled rows, it
  /// returns the chunks it read.
  std::vector<Undecided> name_outputs();

  const EvaluateRequest& request_;
  Comparison comparison_;
  std::optional<Network> network_;
  std::size_t rule_columns_;  ///< In a chunk, the network's columns follow them.
  std::vector<WantedColumn> wanted_;
  TableStream stream_;
  std::vector<std::string> by_values_;  ///< One for each dummy, when `by_` is a one-hot group.
  FeedCheck network_check_;
  std::optional<AnswerColumn> answers_;
  std::optional<LabelColumn> labels_;
  std::string by_;
  bool labels_guessed_ = false;
  bool outputs_named_ = false;
};

}  // namespace rulegen
