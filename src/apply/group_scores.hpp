#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compared_columns.hpp"

namespace rulegen {

/// Scores rules in each group of `evaluate --by`. The table is read once, so the groups are settled as it comes and
/// their number is bounded: a column of many numbers is cut into ranges by its first rows, and of any other column, the
/// values after the first hundred share one group.
class GroupScores {
 public:
  GroupScores(const RuleBase& base, std::string column, const Layout& spellings);

  void add(const EvaluationChunk& chunk, const TableStream& stream, std::span<const std::string> classes);
  /// By name, or from the lowest range up; then the other values, and the missing ones. All get these classes.
  std::vector<std::pair<std::string, Score>> scores(std::span<const std::string> classes);

 private:
  enum class Kind { value, others, missing };
  using Key = std::pair<Kind, std::string>;

  void choose_ranges(const EvaluationChunk& chunk, const TableStream& stream);
  std::map<Key, std::vector<RowIndex>> rows_by_group(const EvaluationChunk& chunk, const TableStream& stream);

  const RuleBase& base_;
  NumberCells numbers_;
  Decision ranges_;  ///< Its bands, if the column is cut.
  std::map<Key, Scorer> scorers_;
};

/// Gives the scorer the classes that turned up since it was made.
void add_late_classes(Scorer& scorer, std::span<const std::string> classes);

}  // namespace rulegen
