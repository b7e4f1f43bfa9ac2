#include "rulegen/logic/minimize.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "rulegen/logic/containment.hpp"
#include "rulegen/logic/primes.hpp"
#include "rulegen/logic/set_cover.hpp"

namespace rulegen {
namespace {

/// The rows of the prime implicant chart, without listing minterms: a row is the set of terms that cover some point.
class RowFinder {
 public:
  RowFinder(const Space& space, const Cover& terms, const Cover& dont_care, Budget& budget)
      : space_(space), cubes_(terms), term_count_(terms.size()), essential_(terms.size()), budget_(budget) {
    cubes_.insert(cubes_.end(), dont_care.begin(), dont_care.end());
  }

  std::vector<ChartLine> rows_of(const Cover& on) {
    const CubeList all = list_of(cubes_);
    for (const Cube& cube : on) split(cube, all, {});
    return {rows_.begin(), rows_.end()};
  }

 private:
  /// `row` has the terms known to contain `region`; `undecided` has the other cubes that may meet it.
  void split(const Cube& region, const CubeList& undecided, ChartLine row) {
    if (!budget_.spend(undecided.size() * (space_.words() + 3) + row.size() + steps_to_store(space_))) return;
    CubeList partial;
    for (const Cube* cube : undecided) {
      if (!space_.meet(*cube, region)) continue;
      const auto index = static_cast<std::uint32_t>(cube - cubes_.data());
      if (!contains(*cube, region)) {
        partial.push_back(cube);
      } else if (index >= term_count_ || essential_[index]) {
        return;
      } else {
        row.push_back(index);
      }
    }
    // If some point has only these terms, the rows of the region's other points include this one and add nothing.
    if (!covers(space_, partial, region, budget_)) return add_row(std::move(row));
    const Cube* tightest =
        std::ranges::min(partial, {}, [&](auto* cube) { return space_.count_beyond(region, *cube); });
    const std::size_t variable = space_.variables_beyond(region, *tightest).front();
    const Cube outside = space_.without_literal(region, variable, *tightest);
    split(outside, partial, row);
    split(space_.without_literal(region, variable, outside), partial, std::move(row));
  }

  void add_row(ChartLine row) {
    if (!budget_.spend(100 * row.size())) return;
    if (row.empty()) throw std::logic_error("the simplifier found a point that none of its terms covers");
    if (row.size() == 1) essential_[row.front()] = true;
    std::ranges::sort(row);
    rows_.insert(std::move(row));
  }

  const Space& space_;
  Cover cubes_;  ///< The terms, then the don't-cares.
  std::size_t term_count_;
  std::vector<bool> essential_;
  Budget& budget_;
  std::set<ChartLine> rows_;
};

/// Complete unless the budget ends.
Cover candidate_terms(const Space& space, const LogicFunction& function, const Notation& notation, Budget& budget) {
  Cover allowed = function.on;
  allowed.insert(allowed.end(), function.dont_care.begin(), function.dont_care.end());
  std::set<Cube> terms;
  for (const Cube& prime : primes_of(space, allowed, budget).value_or(Cover())) {
    const auto met = std::ranges::find_if(function.on, [&](const Cube& cube) { return space.meet(cube, prime); });
    if (!budget.spend((met - function.on.begin()) * (space.words() + 1) + steps_to_store(space))) break;
    if (met == function.on.end()) continue;
    for (Cube& term : notation.terms_within(prime, budget)) terms.insert(std::move(term));
  }
  return {terms.begin(), terms.end()};
}

}  // namespace

std::size_t Notation::total_price(const Cover& terms) const {
  std::size_t total = 0;
  for (const Cube& term : terms) total += price(term);
  return total;
}

Minimized minimize(const Space& space, const LogicFunction& function, const Notation& notation, Budget& budget) {
  const Cover terms = candidate_terms(space, function, notation, budget);
  if (budget.spent()) return {function.on};
  std::vector<ChartLine> rows = RowFinder(space, terms, function.dont_care, budget).rows_of(function.on);
  if (budget.spent()) return {function.on};

  std::vector<std::uint32_t> prices;
  for (const Cube& term : terms) prices.push_back(static_cast<std::uint32_t>(notation.price(term)));
  const CoverChoice choice = lightest_cover(std::move(rows), prices, budget);
  Minimized result{.proven_minimal = choice.proven_minimal};
  for (const std::uint32_t column : choice.columns) result.cover.push_back(terms[column]);
  if (notation.total_price(result.cover) > notation.total_price(function.on)) return {function.on};
  return result;
}

}  // namespace rulegen
