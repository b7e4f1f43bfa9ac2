#pragma once

#include <cstdint>

#include "rulegen/search/problem.hpp"

namespace rulegen {

/// A quick and greedy rule base with scores, of at most `size` premises, to tell whether a search with them would pay.
/// It takes a few hundredths of a second. The problem's limits must allow scores.
RuleBase try_scores(const Problem& problem, std::size_t size, std::uint64_t seed);

}  // namespace rulegen
