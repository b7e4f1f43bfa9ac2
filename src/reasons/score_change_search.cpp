#include "score_change_search.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rulegen::reasons {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
/// Of the rules with another conclusion, the nearest so many are tried with several columns.
constexpr std::size_t most_targets = 8;
/// A score that sits on a threshold has not crossed it yet.
constexpr double least_gap = 1e-9;

double reach_of(const Scorecard& score, const Choices& choices) {
  double reach = least_gap;
  for (const ScoreTerm& term : score.terms) {
    const auto feature = std::ranges::find(
        choices.features(), term.column, [&](const Feature& one) { return choices.columns()[one.variables[0]].name; });
    reach = std::max(reach, std::abs(term.weight) * (feature == choices.features().end() ? 1 : feature->scale));
  }
  return reach;
}

}  // namespace

ScoreChangeSearch::ScoreChangeSearch(const RuleStates& rules, const Choices& choices)
    : rules_(rules), choices_(choices), bounds_(rules.default_rule() + 1), trial_(rules, choices) {
  for (std::size_t variable = rules.columns(); variable < rules.variables().size(); ++variable) {
    const RuleStates::Variable& score = rules.variables()[variable];
    const double reach = reach_of(rules.base().score(score.column), choices);
    for (std::size_t rule = 0; rule < bounds_.size(); ++rule) {
      const LiteralShape shape = rules.encoding().shape(rules.cube(rule), variable);
      if (shape.allowed == shape.states) continue;
      bounds_[rule].push_back({variable, shape.bounded_below() ? score.cuts[shape.first - 1] : -endless,
                               shape.bounded_above() ? score.cuts[shape.last] : endless, reach});
    }
  }
}

const std::vector<Move>& ScoreChangeSearch::find(const LocatedRow& row, const std::vector<Move>& plain) {
  row_ = &row;
  trial_.start(row);
  any_number_ = false;
  if (rules_.base().gives_numbers()) {
    trial_.evaluate();
    number_ = trial_.number();
  }
  if (!plain.empty()) {
    for (const Move& move : plain) trial_.make(move);
    if (changed()) return plain;
    trial_.start(row);
  }
  moves_.clear();
  const bool has_targets = !rules_.differing(row.decider).empty();
  for (const bool last_resorts : {false, true}) {
    last_resorts_ = last_resorts;
    any_number_ = false;
    if (has_targets && (finish() || combine())) break;
    any_number_ = true;
    if (rules_.base().gives_numbers() && finish()) break;
  }
  return moves_;
}

bool ScoreChangeSearch::changed() {
  trial_.evaluate();
  if (!any_number_ && !rules_.differing(row_->decider).has(trial_.decider())) return false;
  return !rules_.base().gives_numbers() || trial_.number() != number_;
}

bool ScoreChangeSearch::is_moved(std::size_t feature) const {
  return std::ranges::find(moves_, feature, &Move::feature) != moves_.end();
}

/// The numbers of a choice that may be proposed now. A cell beyond the range of training may move toward it.
std::optional<NumberRange> ScoreChangeSearch::open_range(std::size_t feature, const Choice& choice) const {
  const double cell = choices_.cell(*row_, feature);
  const NumberRange& range = *choice.range_for(cell);
  const auto& seen = choices_.features()[feature].seen;
  if (last_resorts_ || !seen) return range;
  return range.within(std::fmin(seen->first, cell), std::fmax(seen->second, cell));
}

void ScoreChangeSearch::consider(const Move& move, std::optional<Move>& best) {
  if (best && !(move.cost < best->cost)) return;
  trial_.make(move);
  if (changed()) best = move;
}

/// Tries the values of a range at which a score meets one of its thresholds. `trial_` stands evaluated at `start`.
void ScoreChangeSearch::consider_solutions(const Move& start, const NumberRange& range, std::optional<Move>& best) {
  boost::container::small_vector<double, 16> solutions;
  if (any_number_) solutions.push_back(start.number);
  const std::size_t column = choices_.features()[start.feature].variables[0];
  for (std::size_t variable = rules_.columns(); variable < rules_.variables().size(); ++variable) {
    const double slope = trial_.slope(variable, column, range);
    if (slope == 0) continue;
    for (const double cut : rules_.variables()[variable].cuts)
      solutions.push_back(start.number + (cut - trial_.score(variable)) / slope);
  }
  for (const double solution : solutions) {
    // The nearest round value may fall on either side of the threshold, so the next one onward is tried too.
    for (const int steps : {0, solution < start.number ? -1 : 1, solution == start.number ? -1 : 0}) {
      const double number = range.stepped(solution, steps);
      if (std::isfinite(number) && range.contains(number))
        consider(choices_.move_to(*row_, start.feature, *start.choice, number), best);
    }
  }
}

/// Keeps in `best` the cheapest move of one feature that changes the prediction, beside the moves that are made.
void ScoreChangeSearch::consider_feature(std::size_t feature, std::optional<Move>& best) {
  for (const Choice& choice : choices_.features()[feature].choices) {
    if (choice.last_resort && !last_resorts_) continue;
    if (!choice.cells.empty()) {
      consider(choices_.nearest(*row_, feature, choice), best);
    } else if (const auto range = open_range(feature, choice)) {
      const Move start = choices_.move_to(*row_, feature, choice, range->nearest(choices_.cell(*row_, feature)));
      consider(start, best);
      if (!best || start.cost < best->cost) consider_solutions(start, *range, best);
    }
  }
  trial_.undo(feature);
}

/// Makes the cheapest further move that changes the prediction, if there is one.
bool ScoreChangeSearch::finish() {
  std::optional<Move> best;
  for (std::size_t feature = 0; feature < choices_.features().size(); ++feature) {
    if (!is_moved(feature)) consider_feature(feature, best);
  }
  if (!best) return false;
  moves_.push_back(*best);
  trial_.make(*best);
  return true;
}

/// About how many columns must move before `target` decides `trial_`, which stands evaluated.
double ScoreChangeSearch::shortfall(std::size_t target) const {
  double columns = 0;
  for (const std::size_t feature : choices_.features_of(target)) {
    if (trial_.allowing(feature).has(target)) continue;
    if (choices_.features()[feature].choices.empty() || is_moved(feature)) return endless;
    ++columns;
  }
  for (const Bounds& bounds : bounds_[target]) {
    const double score = trial_.score(bounds.variable);
    if (score < bounds.low || score >= bounds.high)
      columns += least_gap + std::max(bounds.low - score, score - bounds.high) / bounds.scale;
  }
  const RuleSet blockers = rules_.blockers(target, row_->decider) & trial_.holding();
  for (std::size_t blocker = blockers.next(); blocker != RuleSet::none; blocker = blockers.next(blocker + 1)) {
    const auto can_move = [&](std::size_t feature) { return !choices_.features()[feature].choices.empty(); };
    double way_out = std::ranges::any_of(choices_.features_of(blocker), can_move) ? 1 : endless;
    for (const Bounds& bounds : bounds_[blocker]) {
      const double score = trial_.score(bounds.variable);
      way_out = std::min(way_out, least_gap + std::min(score - bounds.low, bounds.high - score) / bounds.scale);
    }
    columns += way_out;
  }
  return columns;
}

/// Makes the further move that leaves the least shortfall, if any lowers it.
bool ScoreChangeSearch::step_toward(std::size_t target) {
  trial_.evaluate();
  std::pair<double, Cost> least{shortfall(target), {}};
  std::optional<Move> best;
  const auto weigh = [&](const Move& move) {
    moves_.push_back(move);
    trial_.make(move);
    trial_.evaluate();
    if (const std::pair outcome{shortfall(target), move.cost}; outcome < least) least = outcome, best = move;
    moves_.pop_back();
  };
  for (std::size_t feature = 0; feature < choices_.features().size(); ++feature) {
    if (is_moved(feature)) continue;
    for (const Choice& choice : choices_.features()[feature].choices) {
      if (choice.last_resort && !last_resorts_) continue;
      if (!choice.cells.empty()) {
        weigh(choices_.nearest(*row_, feature, choice));
        continue;
      }
      const auto range = open_range(feature, choice);
      if (!range) continue;
      // A range with no end is tried as far as the column's own size.
      const double near = range->nearest(choices_.cell(*row_, feature)), far = choices_.features()[feature].scale;
      weigh(choices_.move_to(*row_, feature, choice,
                             std::isfinite(range->low) ? range->low : range->stepped(near - far, -1)));
      weigh(choices_.move_to(*row_, feature, choice,
                             std::isfinite(range->high) ? range->high : range->stepped(near + far, 1)));
    }
    trial_.undo(feature);
  }
  if (!best) return false;
  moves_.push_back(*best);
  trial_.make(*best);
  return true;
}

/// Looks for a change of several columns.
bool ScoreChangeSearch::combine() {
  trial_.evaluate();
  std::vector<std::pair<double, std::size_t>> targets;
  const RuleSet& differing = rules_.differing(row_->decider);
  for (std::size_t target = differing.next(); target != RuleSet::none; target = differing.next(target + 1)) {
    if (const double columns = shortfall(target); columns < endless) targets.emplace_back(columns, target);
  }
  std::ranges::sort(targets);
  targets.resize(std::min(targets.size(), most_targets));
  for (const auto& [columns, target] : targets) {
    while (step_toward(target)) {
      if (!changed() && !finish()) continue;
      shrink();
      return true;
    }
    moves_.clear();
    trial_.start(*row_);
  }
  return false;
}

/// Takes each move back, or as far back as the others allow.
void ScoreChangeSearch::shrink() {
  for (Move& move : moves_) {
    trial_.undo(move.feature);
    if (changed()) {
      move.choice = nullptr;
      continue;
    }
    std::optional<Move> best = move;
    consider_feature(move.feature, best);
    move = *best;
    trial_.make(move);
  }
  std::erase_if(moves_, [](const Move& move) { return move.choice == nullptr; });
}

}  // namespace rulegen::reasons
