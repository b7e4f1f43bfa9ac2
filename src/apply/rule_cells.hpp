#pragma once

#include <string>
#include <vector>

#include "rulegen/report/wording.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// The output cells of the rows that one rule decides. All that those rows share is worded once, so that a row costs
/// only its own values.
class RuleCells {
 public:
  /// `file` must outlive it. To explain a one-hot group it adds the group's other dummies to `columns`, as optional.
  RuleCells(const RuleFile& file, RuleIndex rule, bool explain, std::vector<WantedColumn>& columns);

  /// `table` has those `columns`.
  void append(const Table& table, std::size_t row, std::string& line) const;

 private:
  /// One phrase of the rule, and where to find the row's value for it.
  struct Reason {
    Phrase phrase;
    std::string text;
    std::size_t column;
    bool is_date;
    std::vector<std::size_t> dummies;  ///< Of the phrase's one-hot group, in its order.

    std::string value(const Table& table, std::size_t row) const;
  };

  std::string before_;
  std::vector<Reason> reasons_;
  std::string after_;
};

}  // namespace rulegen
