#include "encoding.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "rulegen/core/error.hpp"

namespace rulegen {
namespace {

using Variable = RuleEncoding::Variable;

template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

std::vector<Variable> variables_of(const RuleBase& base) {
  std::vector<Variable> variables;
  for (const Rule& rule : base.rules) {
    for (const Premise& premise : rule.premises) {
      auto variable = std::ranges::lower_bound(variables, premise.column, {}, &Variable::column);
      if (variable == variables.end() || variable->column != premise.column) {
        variable = variables.insert(variable, {premise.column});
      }
      if (premise.op == Op::less || premise.op == Op::at_least) variable->cuts.push_back(premise.value);
      variable->categories.insert(variable->categories.end(), premise.values.begin(), premise.values.end());
    }
  }
  for (Variable& variable : variables) {
    sort_distinct(variable.cuts);
    sort_distinct(variable.categories);
    if (!variable.cuts.empty() && !variable.categories.empty()) {
      throw InputError("the rules use the column {:?} both as a number and as a category", variable.column);
    }
  }
  return variables;
}

Space space_of(const std::vector<Variable>& variables) {
  std::vector<std::size_t> states;
  states.reserve(variables.size());
  for (const Variable& variable : variables) states.push_back(variable.cuts.size() + variable.categories.size() + 2);
  return Space(states);
}

/// `state` is not that of a missing cell.
bool holds_in_state(const Premise& premise, const Variable& variable, std::size_t state) {
  if (premise.op == Op::missing || premise.op == Op::present) return premise.op == Op::present;
  if (premise.op == Op::less || premise.op == Op::at_least) {
    return (state > 0 && variable.cuts[state - 1] >= premise.value) == (premise.op == Op::at_least);
  }
  const bool listed = state < variable.categories.size() &&
                      std::ranges::find(premise.values, variable.categories[state]) != premise.values.end();
  return listed == (premise.op == Op::in);
}

/// As people sort names: x2 before x10.
bool reads_before(const std::string& one, const std::string& other) {
  return strverscmp(one.c_str(), other.c_str()) < 0;
}

}  // namespace

std::size_t LiteralShape::size() const {
  if (allowed == 0) return 1;
  if (allowed == states) return missing ? 0 : 1;
  if (numeric) return bounded_below() && bounded_above() ? 2 : 1;
  return bounded_above() ? allowed : states - allowed;
}

RuleEncoding::RuleEncoding(const RuleBase& base) : variables_(variables_of(base)), space_(space_of(variables_)) {}

LiteralShape RuleEncoding::shape(const Cube& cube, std::size_t variable) const {
  LiteralShape shape{.numeric = variables_[variable].categories.empty(), .states = space_.states(variable) - 1};
  for (std::size_t state = 0; state < shape.states; ++state) {
    if (!space_.allows(cube, variable, state)) continue;
    if (shape.allowed++ == 0) shape.first = state;
    shape.last = state;
  }
  shape.missing = space_.allows(cube, variable, shape.states);
  return shape;
}

Cube RuleEncoding::cube_of(const Rule& rule) const {
  Cube cube = space_.everything();
  for (const Premise& premise : rule.premises) restrict_to(premise, cube);
  return cube;
}

void RuleEncoding::restrict_to(const Premise& premise, Cube& cube) const {
  const auto found = std::ranges::lower_bound(variables_, premise.column, {}, &Variable::column);
  const std::size_t variable = found - variables_.begin();
  const std::size_t missing_state = space_.states(variable) - 1;
  const bool holds_when_missing = premise.op == Op::missing || (premise.op != Op::present && premise.or_missing);
  for (std::size_t state = 0; state <= missing_state; ++state) {
    const bool holds = state == missing_state ? holds_when_missing : holds_in_state(premise, *found, state);
    if (!holds && space_.allows(cube, variable, state)) space_.toggle(cube, variable, state);
  }
}

std::vector<Premise> RuleEncoding::premises_of(const Cube& cube) const {
  auto active = space_.active(cube);
  std::ranges::sort(active, [&](std::size_t one, std::size_t other) {
    return reads_before(variables_[one].column, variables_[other].column);
  });
  std::vector<Premise> premises;
  premises.reserve(active.size());
  for (const std::size_t variable : active) add_premises(cube, variable, premises);
  return premises;
}

void RuleEncoding::add_premises(const Cube& cube, std::size_t variable, std::vector<Premise>& premises) const {
  const Variable& source = variables_[variable];
  const LiteralShape literal = shape(cube, variable);
  const auto add = [&](Op op, double value, bool or_missing) -> Premise& {
    return premises.emplace_back(Premise{source.column, op, value, {}, or_missing});
  };
  if (literal.allowed == 0 || literal.allowed == literal.states) {
    add(literal.missing ? Op::missing : Op::present, 0, false);
  } else if (literal.numeric) {
    if (literal.bounded_below()) add(Op::at_least, source.cuts[literal.first - 1], literal.missing);
    if (literal.bounded_above()) add(Op::less, source.cuts[literal.last], literal.missing);
  } else {
    std::vector<std::string>& values = add(literal.bounded_above() ? Op::in : Op::not_in, 0, literal.missing).values;
    for (std::size_t state = 0; state < source.categories.size(); ++state) {
      if (space_.allows(cube, variable, state) == literal.bounded_above())
        values.emplace_back(source.categories[state]);
    }
    std::ranges::sort(values, reads_before);
  }
}

}  // namespace rulegen
