#include "rulegen/logic/set_cover.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "chart.hpp"
#include "cover_walk.hpp"
#include "lower_bound.hpp"

namespace rulegen {
namespace {

constexpr int root_patience = 30;
constexpr int branch_patience = 4;

/// The columns that every cover lighter than `target` has, and those that none has.
Decisions forced_by(const LowerBound& bound, std::int64_t target) {
  Decisions decisions;
  for (std::uint32_t column = 0; column < bound.reduced_weights.size(); ++column) {
    const double reduced_weight = bound.reduced_weights[column];
    if (!bound.rules_out(target, std::abs(reduced_weight))) continue;
    (reduced_weight < 0 ? decisions.taken : decisions.banned).push_back(column);
  }
  return decisions;
}

std::uint32_t branching_column(const PrimeChart& chart, const LowerBound& bound) {
  const ChartLine& shortest = *std::ranges::min_element(chart.rows, {}, &ChartLine::size);
  return std::ranges::min(shortest, {}, [&](std::uint32_t column) { return bound.reduced_weights[column]; });
}

/// Improves `best`. True when it has shown that the chart has no lighter cover.
bool branch_and_bound(PrimeChart chart, ColumnSet& best, Budget& budget) {
  while (!budget.spent()) {
    chart = reduced(std::move(chart), budget);
    if (!chart.coverable() || chart.taken.weight >= best.weight) return true;
    if (chart.rows.empty()) {
      best = chart.taken;
      return true;
    }
    const LowerBound bound = lower_bound(chart, best.weight, branch_patience, budget);
    if (bound.rules_out(best.weight)) return true;
    Decisions decisions = forced_by(bound, best.weight);
    if (decisions.none()) {
      decisions.banned = {branching_column(chart, bound)};
      if (!branch_and_bound(chart.after({.taken = decisions.banned}, budget), best, budget)) return false;
    }
    chart = chart.after(decisions, budget);
  }
  return false;
}

/// Neither the walk nor branching suits every chart, so they take ever longer turns.
bool improve_until_proven(PrimeChart& chart, CoverWalk& walk, ColumnSet& best, Budget& budget) {
  seed_multipliers(chart);
  for (std::uint64_t turn = 200 * chart.size(); !budget.spent(); turn *= 4) {
    const LowerBound bound =
        budget.within(4 * turn, [&](Budget& part) { return lower_bound(chart, best.weight, root_patience, part); });
    const bool proven = budget.within(turn, [&](Budget& part) {
      walk.improve(best, bound, part);
      return bound.rules_out(best.weight);
    });
    if (proven || budget.within(2 * turn, [&](Budget& part) { return branch_and_bound(chart, best, part); }))
      return true;
  }
  return false;
}

}  // namespace

CoverChoice lightest_cover(std::vector<ChartLine> rows, std::span<const std::uint32_t> weights, Budget& budget) {
  PrimeChart chart = budget.within(
      budget.left() / 2, [&](Budget& part) { return reduced(PrimeChart::whole(std::move(rows), weights), part); });
  CoverWalk walk(chart);
  ColumnSet best = walk.held();
  const bool proven = chart.rows.empty() || improve_until_proven(chart, walk, best, budget);
  std::ranges::sort(best.columns);
  return {std::move(best.columns), proven};
}

}  // namespace rulegen
