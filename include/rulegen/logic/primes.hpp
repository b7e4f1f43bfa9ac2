#pragma once

#include <optional>

#include "rulegen/logic/budget.hpp"
#include "rulegen/logic/cube.hpp"

namespace rulegen {

/// The paper's Quine-McCluskey step, from any terms: they are grouped by their inactive variables and then by their
/// positive ones, neighbours merge by x + not x = 1, and those that never merged remain. A literal is positive when it
/// lacks state 0. None when the budget ends.
std::optional<Cover> grouped_merge(const Space& space, const Cover& cubes, Budget& budget);

/// An equivalent cover from one sweep over the variables, which joins cubes that differ in that variable alone. Each
/// cube is used once, so unlike the grouped merge this never holds more cubes than it was given.
Cover join_neighbours(const Space& space, Cover cubes, Budget& budget);

/// Every prime implicant, in a fixed order: the grouped merge, then consensus and absorption, which find the primes
/// that the merge misses when it does not start from minterms. None when the budget ends.
std::optional<Cover> primes_of(const Space& space, const Cover& cubes, Budget& budget);

}  // namespace rulegen
