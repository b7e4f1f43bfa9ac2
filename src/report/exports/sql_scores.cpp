#include "exports/sql_scores.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <map>

#include "exports/score_code.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// A sum is as deep as it is long, and SQLite and DuckDB stop at a depth of 1,000.
constexpr std::size_t terms_in_a_step = 200;

/// The new columns of each step, by its position.
class StepColumns {
 public:
  void add(std::size_t step, std::string_view value, std::string_view name) {
    steps_[step].push_back(fmt::format("    {} AS {}", value, name));
  }

  SqlSteps finished() const {
    SqlSteps steps;
    std::vector<std::string> clauses;
    for (const auto& [position, columns] : steps_) {
      const std::string before = std::exchange(steps.last, fmt::format("step_{}", clauses.size() + 1));
      // The limit keeps a planner from copying the expressions to each place that uses them.
      clauses.push_back(fmt::format("  {} AS (SELECT{}\n{}\n  {}LIMIT 1)", steps.last, before.empty() ? "" : " *,",
                                    joined(columns, ",\n"), before.empty() ? "" : "FROM " + before + ' '));
    }
    steps.clauses = joined(clauses, ",\n");
    return steps;
  }

 private:
  std::map<std::size_t, std::vector<std::string>> steps_;
};

enum Step : std::size_t { date_texts, date_parts, filled_cells, first_sums };

/// Days since 1970 from the cell's ISO text. Databases share no function for dates, nor one way to divide integers.
std::string sql_days(const CodeColumn& column, const std::string& text, const std::string& missing, Identifiers& names,
                     StepColumns& steps) {
  const std::string date = names.make("date", column.name);
  const std::string year = names.make("year", column.name), month = names.make("month", column.name);
  const std::string in_utc = fmt::format("replace(replace(replace({}, 'Z', ''), '+00:00', ''), '+00', '')", text);
  steps.add(date_texts,
            fmt::format("CASE WHEN {0} THEN NULL ELSE {1} || substr('0000-00-00 00:00:00.000', length({1}) + 1) END",
                        missing, in_utc),
            date);
  const auto part = [&](int start, int length) {
    return fmt::format("CAST(substr({}, {}, {}) AS INTEGER)", date, start, length);
  };
  const auto quotient = [](const std::string& of, int by) { return fmt::format("({0} - {0} % {1}) / {1}", of, by); };
  // With years that start in March, a leap day comes last.
  steps.add(date_parts, fmt::format("{} - CASE WHEN {} < 3 THEN 1 ELSE 0 END", part(1, 4), part(6, 2)), year);
  steps.add(date_parts, fmt::format("({} + 9) % 12", part(6, 2)), month);
  const std::string days =
      fmt::format("365 * {} + {} - {} + {} + {} + {} - 719469", year, quotient(year, 4), quotient(year, 100),
                  quotient(year, 400), quotient("(153 * " + month + " + 2)", 5), part(9, 2));
  return fmt::format("({} * 86400000 + (({} * 60 + {}) * 60 + {}) * 1000 + {}) / 86400000", sql_double(days),
                     part(12, 2), part(15, 2), part(18, 2), part(21, 3));
}

void add_sum(const ScoreCode::Sum& sum, Identifiers& names, StepColumns& steps) {
  std::string so_far = sql_double(sum.constant);
  std::size_t step = first_sums;
  for (std::size_t i = 0; i < sum.terms.size(); ++i) {
    if (i > 0 && i % terms_in_a_step == 0) {
      std::string part = names.make("part", sum.variable);
      steps.add(step++, so_far, part);
      so_far = std::move(part);
    }
    const auto& [condition, value] = sum.terms[i];
    so_far +=
        "\n      + " + (condition.empty() ? value : fmt::format("CASE WHEN {} THEN {} ELSE 0 END", condition, value));
  }
  steps.add(step, so_far, sum.variable);
}

}  // namespace

std::string sql_double(std::string_view value) { return fmt::format("CAST({} AS DOUBLE PRECISION)", value); }

std::string sql_threshold(double number) {
  // Without an exponent it is a decimal to DuckDB, which turns only short ones into the nearest double.
  const std::string text = number_text(number);
  return text.size() > 16 && text.find('e') == std::string::npos ? text + "e0" : text;
}

std::string sql_real(double number) {
  // SQLite reads a decimal in two roundings, which go wrong when it lies almost midway between two doubles.
  const long double error = std::strtold(number_text(number).c_str(), nullptr) - number;
  const long double gap = std::nextafter(number, error < 0 ? -HUGE_VAL : HUGE_VAL) - number;
  return error / gap > 0.495 ? fmt::format("{:.17e}", number) : sql_threshold(number);
}

SqlSteps sql_score_steps(const std::vector<Scorecard>& scores, const PremiseCode& premises, Identifiers& names,
                         const std::function<CodeCell(const CodeColumn&)>& cell_of) {
  StepColumns steps;
  const ScoreCode code = score_code(scores, premises, names, [&](const CodeColumn& column) {
    const std::string value = cell_of(column).value;
    if (column.kind != CodeColumn::Kind::date) return sql_double(value);
    return sql_days(column, value, premises.is_missing(column.name), names, steps);
  });
  for (const auto& [variable, value] : code.cells) steps.add(filled_cells, value, variable);
  for (const ScoreCode::Sum& sum : code.sums) add_sum(sum, names, steps);
  return steps.finished();
}

}  // namespace rulegen
