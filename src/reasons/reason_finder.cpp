#include "reason_finder.hpp"

#include <algorithm>

#include "rulegen/logic/containment.hpp"

namespace rulegen::reasons {
namespace {

/// Of the rules that hold on a row and agree, so many are tried as the start of its reason.
constexpr std::size_t most_starts = 4;
/// For one proof that a premise is spare. If they run out the premise stays, so the reason is still true.
constexpr std::uint64_t proof_steps = 2'000'000;
/// The implicants that a thread remembers have so many words in all, with each counting a few more for its entry.
constexpr std::size_t remembered_words = 1 << 18;
constexpr std::size_t most_remembered_primes = 1 << 13;

}  // namespace

ReasonFinder::ReasonFinder(const RuleStates& rules) : rules_(rules), speaks_of_missing_(rules.variables().size()) {
  for (std::size_t rule = 0; rule <= rules.default_rule(); ++rule) {
    const RuleSet& ahead = rules.before(rules.base().standalone() ? rules.default_rule() : rule);
    rivals_.push_back(rules.meeting(rules.cube(rule)) & rules.differing(rule) & ahead);
    for (const std::size_t variable : rules.variables_of(rule)) {
      if (variable < rules.columns() && rules.allowing(variable, rules.missing_state(variable)).has(rule))
        speaks_of_missing_[variable] = true;
    }
  }
}

const std::shared_ptr<const Reason>& ReasonFinder::find(const LocatedRow& row) {
  Cube start = implicant(row);
  if (const auto known = of_implicant_.find(start); known != of_implicant_.end()) return known->second;
  if (of_implicant_.size() * (start.size() + 6) >= remembered_words || of_prime_.size() >= most_remembered_primes) {
    of_implicant_.clear();
    of_prime_.clear();
  }
  const auto [entry, fresh] = of_prime_.try_emplace(prime(start, row.decider));
  if (fresh) entry->second = std::make_shared<const Reason>(rules_.encoding().premises_of(entry->first));
  return of_implicant_.emplace(std::move(start), entry->second).first->second;
}

Cube ReasonFinder::implicant(const LocatedRow& row) {
  const std::size_t first = row.holding.next();
  if (first != row.decider) {  // Standalone rules of two classes hold.
    return intersection(rules_.cube(first), rules_.cube((row.holding & rules_.differing(first)).next()));
  }
  // Later rules that agree may give a shorter reason, up to the first that does not.
  const std::size_t end = std::min((row.holding & rules_.differing(first)).next(), rules_.default_rule() + 1);
  std::size_t start = first, fewest = RuleSet::none, starts = 0;
  for (std::size_t rule = first; rule < end && starts++ < most_starts; rule = row.holding.next(rule + 1)) {
    const std::size_t variables = exclude_rivals(rule, row, fewest);
    if (variables >= fewest) continue;
    start = rule;
    fewest = variables;
    best_.swap(tried_);
  }
  Cube cube = rules_.cube(start);
  for (const Exclusion& exclusion : best_) narrow(cube, exclusion, row.states[exclusion.variable]);
  return cube;
}

/// Fills `tried_`, first with the rule's own variables and then each time with the one on which most rivals fail.
/// Returns how many variables that takes, or gives up at `most`.
std::size_t ReasonFinder::exclude_rivals(std::size_t rule, const LocatedRow& row, std::size_t most) {
  tried_.clear();
  RuleSet rivals = rivals_[rule];
  const auto allowing = [&](std::size_t variable) -> auto& { return rules_.allowing(variable, row.states[variable]); };
  const auto exclude_on = [&](std::size_t variable) {
    if (rivals.count_outside(allowing(variable)) > 0) tried_.push_back({variable, rivals - allowing(variable)});
    rivals &= allowing(variable);
  };
  std::ranges::for_each(rules_.variables_of(rule), exclude_on);
  std::size_t variables = rules_.variables_of(rule).size();
  for (; !rivals.empty() && variables < most; ++variables) {
    std::size_t best = 0, most_failing = 0;
    for (std::size_t variable = 0; variable < row.states.size(); ++variable) {
      const std::size_t failing = rivals.count_outside(allowing(variable));
      best = failing > most_failing ? variable : best;
      most_failing = std::max(failing, most_failing);
    }
    exclude_on(best);
  }
  return variables;
}

/// Keeps the states of a variable that the excluded rules do not allow; of numbers, only the run around `state`.
void ReasonFinder::narrow(Cube& cube, const Exclusion& exclusion, std::size_t state) const {
  const std::size_t variable = exclusion.variable, missing = rules_.missing_state(variable);
  const auto allowed = [&](std::size_t other) { return rules_.space().allows(cube, variable, other); };
  const auto excludes = [&](std::size_t other) { return !rules_.allowing(variable, other).meets(exclusion.rules); };
  const bool numeric = rules_.variables()[variable].categories.empty();
  std::size_t low = state, high = state;
  if (numeric && state != missing) {
    while (low > 0 && allowed(low - 1) && excludes(low - 1)) --low;
    while (high + 1 < missing && allowed(high + 1) && excludes(high + 1)) ++high;
  }
  for (std::size_t other = 0; other <= missing; ++other) {
    const bool stays = (other >= low && other <= high) || (!numeric && other != missing && excludes(other));
    if (!stays && allowed(other)) rules_.space().toggle(cube, variable, other);
  }
}

Cube ReasonFinder::prime(Cube cube, std::size_t decider) const {
  const Space& space = rules_.space();
  // Dropping the narrowest literals first leaves the reason that is true of the most rows.
  Space::Variables variables = space.active(cube);
  std::ranges::stable_sort(variables, {}, [&](std::size_t variable) {
    const LiteralShape shape = rules_.encoding().shape(cube, variable);
    return static_cast<double>(shape.allowed) / static_cast<double>(shape.states);
  });
  for (const std::size_t variable : variables) {
    const Cube rest = space.negated(cube, variable);
    if (forces(rest, rules_.meeting(rest), decider)) cube = space.raised(cube, variable);
  }
  for (const std::size_t variable : space.active(cube)) widen(cube, variable, decider);
  return cube;
}

/// Adds each state that keeps the conclusion and can be written with no more premises.
void ReasonFinder::widen(Cube& cube, std::size_t variable, std::size_t decider) const {
  const Space& space = rules_.space();
  const RuleSet meeting = rules_.meeting(space.raised(cube, variable));
  const Cube without = space.without_literal(cube, variable, cube);
  RuleSet proved = rules_.no_rules();
  const auto gains = [&](std::size_t state) {
    if (space.allows(cube, variable, state)) return true;
    const RuleSet rules = meeting & rules_.allowing(variable, state);
    Cube slice = without;
    space.toggle(slice, variable, state);
    // A state that the same rules allow as the one before needs no proof of its own.
    if (rules != proved && !forces(slice, rules, decider)) return false;
    proved = rules;
    space.toggle(cube, variable, state);
    return true;
  };
  LiteralShape shape = rules_.encoding().shape(cube, variable);
  if (!shape.numeric) {
    for (std::size_t state = 0; state < shape.states; ++state) gains(state);
  } else if (shape.allowed > 0 || gains(0) || gains(shape.states - 1)) {
    shape = rules_.encoding().shape(cube, variable);
    while (shape.first > 0 && gains(shape.first - 1)) --shape.first;
    while (shape.last + 1 < shape.states && gains(shape.last + 1)) ++shape.last;
  }
  // "Or missing" would only be noise beside rules that never say it.
  if (speaks_of_missing_[variable]) gains(shape.states);
}

/// Whether all rows of `region`, which the rules in `meeting` meet, get the conclusion of `decider`.
bool ReasonFinder::forces(const Cube& region, const RuleSet& meeting, std::size_t decider) const {
  RuleSet targets = meeting & rules_.differing(decider);
  if (!rules_.base().standalone()) {
    // No row gets past a rule that holds on the whole region, as the default does at the latest.
    std::size_t last = meeting.next();
    while (!contains(rules_.cube(last), region)) last = meeting.next(last + 1);
    targets &= rules_.before(last);
    if (rules_.differing(decider).has(last)) targets.add(last);
  }
  Budget budget(proof_steps);
  CubeList cubes;
  for (std::size_t target = targets.next(); target != RuleSet::none; target = targets.next(target + 1)) {
    const RuleSet blockers = meeting & rules_.blockers(target, decider);
    if (blockers.empty()) return false;
    cubes.clear();
    for (std::size_t rule = blockers.next(); rule != RuleSet::none; rule = blockers.next(rule + 1))
      cubes.push_back(&rules_.cube(rule));
    if (!covers(rules_.space(), cubes, intersection(region, rules_.cube(target)), budget)) return false;
  }
  return true;
}

}  // namespace rulegen::reasons
