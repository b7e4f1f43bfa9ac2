#include "rule_states.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen::reasons {
namespace {

RuleBase conditions_of(const RuleBase& base) {
  RuleBase conditions{base.rules};
  conditions.rules.emplace_back();
  Rule knots;
  for (const Scorecard& score : base.scores) {
    for (const ScoreTerm& term : score.terms) {
      conditions.rules.push_back({term.premises});
      if (term.shape == ScoreTerm::Shape::points) continue;
      knots.premises.push_back(term.shape == ScoreTerm::Shape::value ? Premise(MissingTest{term.column})
                                                                     : NumberTest{term.column, true, term.knot});
    }
  }
  conditions.rules.push_back(std::move(knots));
  return conditions;
}

}  // namespace

RuleStates::RuleStates(const RuleBase& base)
    : base_(base),
      conditions_(conditions_of(base)),
      encoding_(conditions_),
      columns_(std::ranges::count(variables(), false, &Variable::is_score)),
      cubes_(conditions_.rules.size() - 1),
      possible_(no_rules()) {
  for (std::size_t rule = 0; rule < cubes_.size(); ++rule) {
    cubes_[rule] = encoding_.cube_of(conditions_.rules[rule]);
    variables_of_.push_back(space().active(cubes_[rule]));
    if (!encoding_.holds_on_no_row(cubes_[rule])) possible_.add(rule);
  }
  for (std::size_t variable = 0; variable < space().variables(); ++variable) {
    std::vector<RuleSet>& sets = allowing_.emplace_back(space().states(variable), no_rules());
    for (std::size_t state = 0; state < sets.size(); ++state) {
      for (std::size_t rule = 0; rule < cubes_.size(); ++rule) {
        if (space().allows(cubes_[rule], variable, state)) sets[state].add(rule);
      }
    }
  }
  group_by_conclusion();
}

void RuleStates::group_by_conclusion() {
  std::map<Conclusion, std::size_t> positions;
  std::vector<RuleSet> giving;
  RuleSet earlier = no_rules();
  for (RuleIndex rule = 0; rule <= default_rule(); ++rule) {
    conclusion_.push_back(positions.try_emplace(conclusion_of(base_, rule), positions.size()).first->second);
    giving.resize(positions.size(), no_rules());
    giving[conclusion_.back()].add(rule);
    before_.push_back(earlier);
    if (possible_.has(rule)) earlier.add(rule);
  }
  for (const RuleSet& same : giving) differing_.push_back(earlier - same);
}

std::size_t RuleStates::state_of(std::size_t variable, double number) const {
  const std::vector<double>& cuts = variables()[variable].cuts;
  // A score is NaN only after an overflow, and is then below no threshold.
  if (std::isnan(number)) return variable < columns_ ? missing_state(variable) : cuts.size();
  // Counting has no branch to mispredict, so it beats a binary search among few cuts.
  if (cuts.size() <= 16) return std::ranges::count_if(cuts, [&](double cut) { return cut <= number; });
  return std::ranges::upper_bound(cuts, number) - cuts.begin();
}

std::size_t RuleStates::state_of(std::size_t variable, std::string_view category) const {
  const std::vector<std::string_view>& named = variables()[variable].categories;
  const auto found = std::ranges::lower_bound(named, category);
  return found != named.end() && *found == category ? found - named.begin() : named.size();
}

RuleSet RuleStates::meeting(const Cube& region) const {
  RuleSet rules = possible_;
  for (const std::size_t variable : space().active(region)) {
    RuleSet allowed = no_rules();
    for (std::size_t state = 0; state < space().states(variable); ++state) {
      if (space().allows(region, variable, state)) allowed |= allowing(variable, state);
    }
    rules &= allowed;
  }
  return rules;
}

std::size_t RuleStates::deciding(const RuleSet& holding) const {
  const std::size_t first = holding.next();
  const bool disputed = base_.standalone() && (holding & differing(first)).next() < default_rule();
  return disputed ? default_rule() : first;
}

RuleSet RuleStates::blockers(std::size_t target, std::size_t decider) const {
  if (!base_.standalone() || target == default_rule()) return before(target) - differing(decider);
  // Any rule of another class takes a standalone decision away. To gain one, no other class may hold.
  return decider == default_rule() ? before(default_rule()) & differing(target) : no_rules();
}

}  // namespace rulegen::reasons
