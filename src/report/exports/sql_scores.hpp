#pragma once

#include <functional>
#include <string>
#include <vector>

#include "exports/code.hpp"

namespace rulegen {

/// Casts an expression. Whatever meets a double is calculated as one, and not as an integer or a decimal.
std::string sql_double(std::string_view value);

/// The shortest spelling, which a cell of a decimal type can equal too.
std::string sql_threshold(double number);
/// A spelling that SQLite, PostgreSQL and DuckDB all turn into exactly this double.
std::string sql_real(double number);

/// The scores as the clauses of a WITH, each a table of one row that adds columns to the one before. So each score is
/// worked out once for a row, however many rules use it, and no expression is deeper than a database allows.
struct SqlSteps {
  std::string clauses;  ///< Empty without scores.
  std::string last;     ///< The name of the table that holds the scores.
};

SqlSteps sql_score_steps(const std::vector<Scorecard>& scores, const PremiseCode& premises, Identifiers& names,
                         const std::function<CodeCell(const CodeColumn&)>& cell_of);

}  // namespace rulegen
