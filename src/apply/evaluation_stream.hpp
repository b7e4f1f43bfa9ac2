#pragma once

#include <optional>
#include <string>
#include <vector>

#include "class_cells.hpp"
#include "feed_check.hpp"
#include "rulegen/apply/apply.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// Rows with what the rules are compared with. Either list may be empty.
struct EvaluationChunk {
  Table table;
  std::vector<ClassId> answers;
  std::vector<ClassId> labels;
  std::vector<float> probabilities;  ///< The network's, as in Answers.
};

/// Reads the table that `evaluate` is given, and adds to each chunk what the rules are compared with: the labels, and
/// the answers of a network or of a column. The table may be a pipe, so the rules' columns, the network's columns and
/// the labels all come from one reading.
class EvaluationStream {
 public:
  EvaluationStream(const EvaluateRequest& request, const RuleFile& rules);

  /// The next rows; none at the end.
  std::vector<EvaluationChunk> next();
  /// The rules' classes, then others as they turn up.
  const std::vector<std::string>& classes() const { return classes_; }

  /// Of the network's columns.
  const FeedCheck& network_check() const { return network_check_; }
  const TableStream& table() const { return stream_; }
  const std::optional<ClassCells>& labels() const { return labels_; }
  const std::optional<ClassCells>& answers() const { return answers_; }

 private:
  void find_labels(const RuleFile& rules);
  std::optional<EvaluationChunk> read();
  /// Finds the class of each of the network's outputs. Where that takes labelled rows, it returns the chunks it read.
  std::vector<EvaluationChunk> name_outputs();

  const EvaluateRequest& request_;
  std::vector<std::string> classes_;
  std::optional<Network> network_;
  std::size_t rule_columns_;  ///< In a chunk, the network's columns follow them.
  TableStream stream_;
  FeedCheck network_check_;
  std::optional<ClassCells> answers_;
  std::optional<ClassCells> labels_;
  bool labels_guessed_ = false;
  std::vector<ClassId> class_of_output_;
};

}  // namespace rulegen
