#include <algorithm>
#include <utility>

#include "rulegen/logic/containment.hpp"
#include "term_list.hpp"

namespace rulegen {
namespace {

/// A list in three parts, of which the middle one has one class.
struct Run {
  std::vector<Term> above;
  Cover cubes;
  std::size_t then = 0;
  TermList below;
};

bool meets_rival(const Space& space, const Term& term, const std::vector<Term>& passed) {
  return std::ranges::any_of(
      passed, [&](const Term& other) { return other.then != term.then && space.meet(other.cube, term.cube); });
}

/// The run at `position`, with every term of its class that can move there without passing a rival that it overlaps.
Run gather_run(const Space& space, const TermList& list, std::size_t position) {
  Run run{.then = list.terms[position].then, .below = {.otherwise = list.otherwise}};
  const auto place = [&](const Term& term, std::vector<Term>& passed) {
    if (term.then == run.then && !meets_rival(space, term, passed)) return run.cubes.push_back(term.cube);
    passed.push_back(term);
  };
  for (std::size_t index = position; index-- > 0;) place(list.terms[index], run.above);
  std::ranges::reverse(run.above);
  std::ranges::reverse(run.cubes);
  for (std::size_t index = position; index < list.terms.size(); ++index) place(list.terms[index], run.below.terms);
  return run;
}

/// The points that a term above takes, and those to which the terms below give the run's class anyway.
Cover dont_cares_of(const Space& space, const Run& run, Budget& budget) {
  Cover dont_care;
  for (const Term& term : run.above) dont_care.push_back(term.cube);
  CubeList rivals;
  for (const Term& term : run.below.terms) {
    if (term.then == run.then) {
      add_gaps(space, rivals, term.cube, dont_care, budget);
    } else {
      rivals.push_back(&term.cube);
    }
  }
  if (run.below.otherwise == run.then) add_gaps(space, rivals, space.everything(), dont_care, budget);
  return dont_care;
}

/// Primes reach into every don't-care, but a reader needs "or missing" only where it decides something.
void drop_idle_or_missing(TermList& list, std::size_t position, const PremiseNotation& notation, Budget& budget) {
  const Space& space = notation.space();
  Cube& cube = list.terms[position].cube;
  for (const std::size_t variable : space.active(cube)) {
    const auto plain = notation.without_or_missing(cube, variable);
    if (plain && idle_in(space, list, position, space.without_literal(cube, variable, *plain), budget)) cube = *plain;
  }
}

TermList with_run_replaced(const Run& run, Cover cubes, const PremiseNotation& notation, Budget& budget) {
  std::ranges::stable_sort(cubes, {}, [&](const Cube& cube) { return notation.price(cube); });
  TermList list{run.above, run.below.otherwise};
  for (const Cube& cube : cubes) list.terms.push_back({cube, run.then});
  list.terms.insert(list.terms.end(), run.below.terms.begin(), run.below.terms.end());
  for (std::size_t index = 0; index < cubes.size(); ++index) {
    drop_idle_or_missing(list, run.above.size() + index, notation, budget);
  }
  return list;
}

enum class RunOutcome { improved, minimal, unproven };

RunOutcome minimize_run(TermList& list, std::size_t position, const PremiseNotation& notation, std::size_t max_terms,
                        Budget& budget) {
  const Space& space = notation.space();
  if (!budget.spend(list.terms.size() * (list.terms.size() * space.words() + 50))) return RunOutcome::unproven;
  const Run run = gather_run(space, list, position);
  Minimized result = minimize(space, {run.cubes, dont_cares_of(space, run, budget)}, notation, budget);
  const auto size_of = [&](const Cover& cubes) { return std::pair(notation.total_price(cubes), cubes.size()); };
  if (size_of(result.cover) >= size_of(run.cubes))
    return result.proven_minimal ? RunOutcome::minimal : RunOutcome::unproven;
  if (list.terms.size() - run.cubes.size() + result.cover.size() > max_terms) return RunOutcome::unproven;
  list = with_run_replaced(run, std::move(result.cover), notation, budget);
  return RunOutcome::improved;
}

}  // namespace

bool minimize_runs(TermList& list, const PremiseNotation& notation, std::size_t max_terms, Budget& budget) {
  bool proven = true;
  for (std::size_t position = 0; position < list.terms.size();) {
    const bool starts_run = position == 0 || list.terms[position - 1].then != list.terms[position].then;
    const RunOutcome outcome =
        starts_run ? minimize_run(list, position, notation, max_terms, budget) : RunOutcome::minimal;
    proven = proven && outcome == RunOutcome::minimal;
    ++position;
    if (outcome == RunOutcome::improved) {
      // The other runs now have other don't-cares, so their proofs start again.
      tighten(list, notation, budget);
      position = 0;
      proven = true;
    }
  }
  return proven;
}

}  // namespace rulegen
