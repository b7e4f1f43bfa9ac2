#pragma once

#include <string>
#include <vector>

#include "rulegen/network/network.hpp"
#include "rulegen/rules/rule_file.hpp"
#include "rulegen/rules/seen.hpp"

namespace rulegen {

/// Tells a broken table from one with a few new values. When a column arrives blank or recoded, a model still gives a
/// class for every row, and nothing in those classes shows the damage. So this counts, over a whole table, the answers
/// that rested on a cell unlike any in training, and refuses the table when they are the majority.
class FeedCheck {
 public:
  /// A rule file without `seen_cells` passes every table.
  explicit FeedCheck(const RuleFile& rules);
  /// For a network, whose columns may get their names only from the table's first rows.
  FeedCheck() = default;

  /// For the check of rules: counts these rows, and gives the rule that decides each.
  std::vector<RuleIndex> decide(const RuleBase& base, const Table& rows);
  /// For the check of a network. Only the file of our own says where training had no blanks.
  void count(const Network& network, const Table& rows);

  /// Of the rows so far, those whose answer rested on an unseen cell.
  std::uint64_t rested_rows() const { return summary().empty() ? 0 : counts_.rested; }
  /// By the rows so far.
  bool broken() const;
  /// Throws InputError, which names the columns, when the table is broken.
  void refuse_if_broken(const std::string& source) const;
  /// The counts in words, with their columns. Empty when no answer rested on an unseen cell.
  std::string summary() const;
  /// Whether the rules test a one-hot group, which no look at one column at a time can check.
  bool has_groups() const { return !groups_.empty(); }

 private:
  bool is_unusual(std::size_t column) const;

  std::string_view whose_ = "the network's";  ///< Whose answers, for messages.
  std::vector<SeenCells> seen_;
  std::vector<OneHotGroup> groups_;  ///< Those that the rules test. `seen_` has them in place of their dummies.
  UnseenCounts counts_;
};

/// The dummies that the rules do not test, of the one-hot groups that they do. A table may lack them, but only with
/// them can the check tell that a row has none of a group set.
std::vector<WantedColumn> untested_dummies(const RuleFile& rules);

}  // namespace rulegen
