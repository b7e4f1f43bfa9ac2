#include "rulegen/assembly/encoding.hpp"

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

/// Scores come after the columns, and are apart from any of the same name.
std::pair<bool, std::string_view> key_of(const Premise& premise) {
  const auto* test = premise.as<ScoreTest>();
  return {test != nullptr, test != nullptr ? test->score : *premise.column()};
}

std::pair<bool, std::string_view> variable_key(const Variable& variable) {
  return {variable.is_score, variable.column};
}

std::vector<Variable> variables_of(const RuleBase& base) {
  std::vector<Variable> variables;
  for (const Rule& rule : base.rules) {
    for (const Premise& premise : rule.premises) {
      const auto key = key_of(premise);
      auto variable = std::ranges::lower_bound(variables, key, {}, variable_key);
      if (variable == variables.end() || variable_key(*variable) != key) {
        variable = variables.insert(variable, {std::string(key.second), key.first});
      }
      premise.visit([&](const NumberTest& test) { variable->cuts.push_back(test.threshold); },
                    [&](const ScoreTest& test) { variable->cuts.push_back(test.threshold); },
                    [&](const CategoryTest& test) {
                      std::ranges::copy(test.categories, std::back_inserter(variable->categories));
                    },
                    [](const MissingTest&) {});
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

/// A score is never missing. Its last state stands in for its lowest once more, so that it needs no space of its own
/// kind.
bool holds_in_state(const Premise& premise, const Variable& variable, std::size_t state, bool missing) {
  const auto is_below = [&](double threshold) { return state == 0 || variable.cuts[state - 1] < threshold; };
  return premise.visit(
      [&](const NumberTest& test) { return missing ? test.or_missing : is_below(test.threshold) == test.below; },
      [&](const ScoreTest& test) { return (missing || is_below(test.threshold)) == test.below; },
      [&](const MissingTest& test) { return missing == test.missing; },
      [&](const CategoryTest& test) {
        if (missing) return test.or_missing;
        const bool named = state < variable.categories.size();
        return (named && std::ranges::count(test.categories, variable.categories[state]) > 0) == test.among;
      });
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
  const auto found = std::ranges::lower_bound(variables_, key_of(premise), {}, variable_key);
  const std::size_t variable = found - variables_.begin();
  const std::size_t missing_state = space_.states(variable) - 1;
  for (std::size_t state = 0; state <= missing_state; ++state) {
    const bool holds = holds_in_state(premise, *found, state, state == missing_state);
    if (!holds && space_.allows(cube, variable, state)) space_.toggle(cube, variable, state);
  }
}

std::vector<Premise> RuleEncoding::premises_of(const Cube& cube) const {
  auto active = space_.active(cube);
  std::ranges::sort(active, [&](std::size_t one, std::size_t other) {
    if (variables_[one].is_score != variables_[other].is_score) return variables_[one].is_score;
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
  const auto add_bound = [&](bool below, double threshold) {
    premises.push_back(source.is_score ? Premise(ScoreTest{source.column, below, threshold})
                                       : NumberTest{source.column, below, threshold, literal.missing});
  };
  if (literal.allowed == 0 || literal.allowed == literal.states) {
    if (!source.is_score) premises.emplace_back(MissingTest{source.column, literal.missing});
  } else if (literal.numeric) {
    if (literal.bounded_below()) add_bound(false, source.cuts[literal.first - 1]);
    if (literal.bounded_above()) add_bound(true, source.cuts[literal.last]);
  } else {
    CategoryTest test{source.column, literal.bounded_above(), {}, literal.missing};
    for (std::size_t state = 0; state < source.categories.size(); ++state) {
      if (space_.allows(cube, variable, state) == test.among) test.categories.emplace_back(source.categories[state]);
    }
    std::ranges::sort(test.categories, reads_before);
    premises.emplace_back(std::move(test));
  }
}

bool RuleEncoding::holds_on_no_row(const Cube& cube) const {
  return space_.empty(cube) || std::ranges::any_of(space_.active(cube), [&](std::size_t variable) {
           return variables_[variable].is_score && shape(cube, variable).allowed == 0;
         });
}

}  // namespace rulegen
