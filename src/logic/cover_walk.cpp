#include "cover_walk.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace rulegen {

CoverWalk::CoverWalk(const PrimeChart& chart)
    : chart_(chart), rows_(chart.rows.size()), columns_(chart.columns.size()), weight_(chart.taken.weight) {
  for (std::uint32_t row = 0; row < rows_.size(); ++row) {
    rows_[row].place = row;
    uncovered_.push_back(row);
    add_to_stakes(row, 1);
  }
  while (!uncovered_.empty()) add(best_to_add(uncovered_.back()));
}

ColumnSet CoverWalk::held() const {
  ColumnSet set = chart_.taken;
  for (const std::uint32_t column : held_) chart_.take(column, set);
  return set;
}

void CoverWalk::improve(ColumnSet& best, const LowerBound& bound, Budget& budget) {
  while (!bound.rules_out(best.weight) && budget.spend(std::exchange(steps_, 0) + 50)) {
    if (weight_ >= best.weight) {
      drop(best_to_drop());
    } else if (uncovered_.empty()) {
      best = held();
    } else {
      ++clock_;
      for (const std::uint32_t row : uncovered_) {
        ++rows_[row].urgency;
        add_to_stakes(row, 1);
      }
      add(best_to_add(random_.pick(uncovered_)));
    }
  }
}

void CoverWalk::add(std::uint32_t column) {
  const std::int64_t stake = columns_[column].stake;
  for (const std::uint32_t row : chart_.columns[column]) {
    RowState& state = rows_[row];
    if (state.coverers == 1) columns_[state.coverers_xor].stake -= state.urgency;
    state.coverers_xor ^= column;
    if (state.coverers++ > 0) continue;
    add_to_stakes(row, -state.urgency);
    rows_[uncovered_.back()].place = state.place;
    uncovered_[state.place] = uncovered_.back();
    uncovered_.pop_back();
  }
  columns_[column] = {stake, clock_};
  held_.push_back(column);
  weight_ += chart_.weights[column];
  steps_ += 4 * chart_.columns[column].size();
}

void CoverWalk::drop(std::uint32_t column) {
  columns_[column] = {0, clock_};
  for (const std::uint32_t row : chart_.columns[column]) {
    RowState& state = rows_[row];
    state.coverers_xor ^= column;
    if (--state.coverers == 1) columns_[state.coverers_xor].stake += state.urgency;
    if (state.coverers > 0) continue;
    add_to_stakes(row, state.urgency);
    state.place = static_cast<std::uint32_t>(uncovered_.size());
    uncovered_.push_back(row);
  }
  std::erase(held_, column);
  weight_ -= chart_.weights[column];
  steps_ += 4 * chart_.columns[column].size();
}

// Both choices avoid undoing the last move, and prefer the column that has rested longest.
std::uint32_t CoverWalk::best_to_add(std::uint32_t row) {
  steps_ += 4 * chart_.rows[row].size();
  return std::ranges::min(chart_.rows[row], {}, [&](std::uint32_t column) {
    return std::tuple(columns_[column].moved_at + 1 >= clock_, -stake_per_weight(column), columns_[column].moved_at);
  });
}

std::uint32_t CoverWalk::best_to_drop() {
  steps_ += 4 * held_.size();
  return std::ranges::min(held_, {}, [&](std::uint32_t column) {
    const ColumnState& state = columns_[column];
    return std::tuple(state.moved_at == clock_ && state.stake > 0, stake_per_weight(column), state.moved_at);
  });
}

void CoverWalk::add_to_stakes(std::uint32_t row, std::int64_t amount) {
  for (const std::uint32_t column : chart_.rows[row]) columns_[column].stake += amount;
  steps_ += chart_.rows[row].size();
}

double CoverWalk::stake_per_weight(std::uint32_t column) const {
  return static_cast<double>(columns_[column].stake) / std::max(static_cast<double>(chart_.weights[column]), 0.001);
}

}  // namespace rulegen
