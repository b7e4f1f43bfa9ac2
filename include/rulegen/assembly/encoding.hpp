#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rulegen/logic/cube.hpp"
#include "rulegen/rules/rule_base.hpp"

namespace rulegen {

/// A literal in the terms of its column.
struct LiteralShape {
  bool numeric = true;
  std::size_t states = 0;   ///< The column's, that of a missing cell apart.
  std::size_t allowed = 0;  ///< How many of those the literal allows.
  std::size_t first = 0;    ///< The lowest and the highest of them.
  std::size_t last = 0;
  bool missing = false;

  bool bounded_below() const { return first > 0; }
  /// For categories: it is written with `in`, since it excludes those that no premise names.
  bool bounded_above() const { return last + 1 < states; }
  /// Premises cannot leave a hole in a range.
  bool writable() const { return !numeric || allowed == 0 || allowed == last - first + 1; }
  /// The size of the premises that write it.
  std::size_t size() const;
};

/// The columns of a rule base as variables. The states of a numeric column are the ranges between its thresholds; those
/// of another are the categories that premises name, then all other categories. A missing cell is the last state.
/// A score counts as one more numeric column, whatever the columns that it adds up.
/// So every point is a possible row, and combinations that no row can have never arise.
class RuleEncoding {
 public:
  /// Refers to the strings of `base`. Throws InputError when a column is used both as a number and as a category.
  explicit RuleEncoding(const RuleBase& base);

  const Space& space() const { return space_; }
  LiteralShape shape(const Cube& cube, std::size_t variable) const;
  /// Empty when the premises contradict each other.
  Cube cube_of(const Rule& rule) const;
  bool holds_on_no_row(const Cube& cube) const;
  /// The fewest premises for a cube whose literals are writable: scores first, then by column name, and a lower end
  /// before an upper one.
  std::vector<Premise> premises_of(const Cube& cube) const;

  struct Variable {
    std::string column;
    bool is_score = false;
    std::vector<double> cuts;
    std::vector<std::string_view> categories;
  };
  /// The columns, then the scores.
  const std::vector<Variable>& variables() const { return variables_; }

 private:
  void restrict_to(const Premise& premise, Cube& cube) const;
  void add_premises(const Cube& cube, std::size_t variable, std::vector<Premise>& premises) const;

  std::vector<Variable> variables_;  ///< Sorted by the bytes of their names, as are their categories.
  Space space_;
};

}  // namespace rulegen
