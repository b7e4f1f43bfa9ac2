#include "change_search.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace rulegen::reasons {
namespace {

constexpr int any_number = std::numeric_limits<int>::max();
/// The demands that one search may try. Only thousands of premises use them up; the change is then the smallest found.
constexpr std::uint64_t most_demands = 20'000;

}  // namespace

const std::vector<Move>& ChangeSearch::find(const LocatedRow& row) {
  row_ = &row;
  choices_.find_allowing(row, own_);
  moves_.resize(own_.size());
  best_.clear();
  least_ = {any_number};
  // Most rows need few columns, and a limit on them keeps the search from first going deep down a poor branch.
  for (const bool last_resorts : {false, true}) {
    for (const int most_columns : {1, 2, 3, any_number}) {
      last_resorts_ = last_resorts;
      most_columns_ = most_columns;
      search();
      if (least_.last_resorts == (last_resorts ? 1 : 0)) return best_;
    }
  }
  return best_;
}

void ChangeSearch::search() {
  budget_ = Budget(most_demands);
  RuleSet targets = rules_.differing(row_->decider);
  if (most_columns_ <= 2) {
    RuleSet fail_never = targets, fail_once = targets, fail_twice = targets;  // At most so often.
    for (const RuleSet& own : own_) {
      (fail_twice &= own) |= fail_once;
      (fail_once &= own) |= fail_never;
      fail_never &= own;
    }
    targets = most_columns_ == 1 ? fail_once : fail_twice;
  }
  for (std::size_t target = targets.next(); target != RuleSet::none; target = targets.next(target + 1)) {
    blockers_ = rules_.blockers(target, row_->decider);
    enter(target, 0);
  }
}

const RuleSet& ChangeSearch::allowing(std::size_t feature) const {
  return moves_[feature].choice != nullptr ? moves_[feature].choice->allowing : own_[feature];
}

/// Calls `next` with the demand met, if that is possible within the bounds.
template <class Next>
void ChangeSearch::meeting(const Demand& demand, Next next) {
  if (!budget_.spend(1)) return;
  demands_.push_back(demand);
  Move& move = moves_[demand.feature];
  if (allowing(demand.feature).has(demand.rule) == demand.allows) {
    next();
  } else if (const int columns = cost_.columns + (move.choice == nullptr ? 1 : 0);
             columns <= most_columns_ && Cost{cost_.last_resorts, columns} < least_) {
    const Move before = std::exchange(move, cheapest(demand.feature));
    const Cost spent = std::exchange(cost_, cost_ - before.cost + move.cost);
    if (move.choice != nullptr && cost_ < least_) next();
    move = before;
    cost_ = spent;
  }
  demands_.pop_back();
}

Move ChangeSearch::cheapest(std::size_t feature) const {
  const std::vector<Choice>& choices = choices_.features()[feature].choices;
  Move best;
  // True if no choice further from the cell can be cheaper.
  const auto take = [&](const Choice& choice) {
    if (choice.last_resort && !last_resorts_) return false;
    const auto is_unmet = [&](const auto& demand) {
      return demand.feature == feature && choice.allowing.has(demand.rule) != demand.allows;
    };
    if (std::any_of(demands_.rbegin(), demands_.rend(), is_unmet)) return false;
    const Move move = choices_.nearest(*row_, feature, choice);
    if (best.choice == nullptr || move.cost < best.cost) best = move;
    return !choice.last_resort;
  };
  const std::size_t own = choices_.own_choice(*row_, feature);
  for (std::size_t i = own; i > 0 && !take(choices[i - 1]);) --i;
  for (std::size_t i = own; i < choices.size() && !take(choices[i]);) ++i;
  return best;
}

void ChangeSearch::enter(std::size_t target, std::size_t position) {
  const std::vector<std::size_t>& features = choices_.features_of(target);
  if (position == features.size()) return leave_blockers();
  meeting({features[position], target, true}, [&] { enter(target, position + 1); });
}

void ChangeSearch::leave_blockers() {
  RuleSet holding = blockers_;
  for (std::size_t feature = 0; feature < moves_.size(); ++feature) holding &= allowing(feature);
  const std::size_t blocker = holding.next();
  if (blocker == RuleSet::none) {
    least_ = cost_;
    best_.clear();
    std::ranges::copy_if(moves_, std::back_inserter(best_), [](const Move& move) { return move.choice != nullptr; });
    return;
  }
  const std::size_t demands = demands_.size();
  for (const std::size_t feature : choices_.features_of(blocker)) {
    meeting({feature, blocker, false}, [&] { leave_blockers(); });
    demands_.push_back({feature, blocker, true});  // So that no later branch repeats this one.
  }
  demands_.resize(demands);
}

}  // namespace rulegen::reasons
