#include "exports/score_code.hpp"

#include <fmt/format.h>

#include <map>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// What the weight is multiplied by, from the variable that holds the cell.
std::string factor_code(const ScoreTerm& term, const std::string& cell, const CodeSyntax& syntax) {
  if (term.shape == ScoreTerm::Shape::value) return cell;
  std::string larger = cell, smaller = syntax.real(term.knot);
  if (term.shape == ScoreTerm::Shape::below) std::swap(larger, smaller);
  return fmt::format(fmt::runtime(syntax.choice), larger + " > " + smaller, larger + " - " + smaller, syntax.real(0));
}

}  // namespace

ScoreCode score_code(const std::vector<Scorecard>& scores, const PremiseCode& premises, Identifiers& names,
                     const std::function<std::string(const CodeColumn&)>& number_of) {
  const CodeSyntax& syntax = premises.syntax();
  ScoreCode code;
  std::map<std::pair<std::string, double>, std::string> variables;  // By column and `missing_as`.
  const auto cell_of = [&](const ScoreTerm& term) {
    std::string& variable = variables[{term.column, term.missing_as}];
    if (variable.empty()) {
      variable = names.make("cell", term.column);
      code.cells.push_back(
          {variable, fmt::format(fmt::runtime(syntax.choice), premises.is_missing(term.column),
                                 syntax.real(term.missing_as), number_of(premises.column(term.column)))});
    }
    return variable;
  };
  for (const Scorecard& score : scores) {
    ScoreCode::Sum sum{premises.variable_of(score.name), syntax.real(score.constant)};
    for (const ScoreTerm& term : score.terms) {
      std::string value = syntax.real(term.weight);
      if (term.shape != ScoreTerm::Shape::points) {
        value = fmt::format(fmt::runtime(syntax.product), value, factor_code(term, cell_of(term), syntax));
      }
      sum.terms.push_back({joined(premises(term.premises), syntax.both), std::move(value)});
    }
    code.sums.push_back(std::move(sum));
  }
  return code;
}

std::string ScoreStatements::of(const ScoreCode& code) const {
  std::string text;
  for (const auto& [variable, value] : code.cells) text += fmt::format(fmt::runtime(cell), variable, value);
  for (const auto& [variable, constant, terms] : code.sums) {
    text += fmt::format(fmt::runtime(start), variable, constant);
    for (const auto& [condition, value] : terms) {
      text += fmt::format(fmt::runtime(condition.empty() ? add : add_if), variable, value, condition);
    }
  }
  return text;
}

}  // namespace rulegen
