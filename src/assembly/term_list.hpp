#pragma once

#include <cstddef>
#include <vector>

#include "premise_notation.hpp"

namespace rulegen {

// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector cannot reach the throw that clang-tidy sees.
struct Term {
  Cube cube;
  std::size_t then = 0;  ///< A class, by any numbering.

  bool operator==(const Term&) const = default;
};

/// A rule base as cubes.
struct TermList {
  std::vector<Term> terms;
  std::size_t otherwise = 0;

  /// Makes the first term that always holds the default, and removes it with those below.
  void end_at_catch_all(const Space& space);
};

/// Whether, all over `region`, the term at `position` would make no difference: a term above takes each point, or those
/// below give its class anyway. False, too, when the budget ends before that is shown.
bool idle_in(const Space& space, const TermList& list, std::size_t position, const Cube& region, Budget& budget);

/// The quick pass. Drops terms and premises that make no difference, and joins terms that differ in one variable, until
/// nothing changes or the budget ends.
void tighten(TermList& list, const PremiseNotation& notation, Budget& budget);

/// The exact pass. Replaces each run of terms of one class by the cheapest that does the same, given the other terms,
/// unless the list would then have more than `max_terms`. True when every run is proved to be that.
bool minimize_runs(TermList& list, const PremiseNotation& notation, std::size_t max_terms, Budget& budget);

}  // namespace rulegen
