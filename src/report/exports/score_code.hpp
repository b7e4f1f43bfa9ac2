#pragma once

#include <functional>
#include <string>
#include <vector>

#include "exports/code.hpp"

namespace rulegen {

/// The arithmetic of a rule base's scores, in one language's expressions. It takes the evaluator's steps in the
/// evaluator's order, so that each sum is the same to the last bit. A language only lays out the statements.
struct ScoreCode {
  /// A variable for a cell, or for what a missing one reads as.
  struct Cell {
    std::string variable;
    std::string value;
  };
  struct Term {
    std::string condition;  ///< Empty when the term always counts.
    std::string value;
  };
  struct Sum {
    std::string variable;
    std::string constant;
    std::vector<Term> terms;
  };

  std::vector<Cell> cells;
  std::vector<Sum> sums;
};

/// `number_of` gives the code for a cell that is not missing, as a double; for a date, as days since 1970.
ScoreCode score_code(const std::vector<Scorecard>& scores, const PremiseCode& premises, Identifiers& names,
                     const std::function<std::string(const CodeColumn&)>& number_of);

/// The fmt patterns of a language that has statements. {0} is the variable, {1} the value and {2} the condition.
struct ScoreStatements {
  std::string_view cell;
  std::string_view start;
  std::string_view add;
  std::string_view add_if;

  std::string of(const ScoreCode& code) const;
};

}  // namespace rulegen
