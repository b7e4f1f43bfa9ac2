#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cell.hpp"

namespace rulegen::importer {

/// How the votes of several trees for one target become one number.
enum class Combination : std::uint8_t { sum, minimum, maximum };

/// The vote that changes nothing.
constexpr double no_vote(Combination combination) {
  return combination == Combination::sum ? 0 : combination == Combination::minimum ? infinity : -infinity;
}

template <class Real>
Real combined_votes(Combination combination, Real a, Real b) {
  return combination == Combination::sum       ? a + b
         : combination == Combination::minimum ? std::min(a, b)
                                               : std::max(a, b);
}

/// A tree ensemble in the form that runs fast: a step of a program, with a result for each target. Walking a tree
/// mispredicts a branch at every other node, so all the ways to compare a number are brought to one, `input <=
/// threshold`, whose outcome is only an index. Several rows then go down a tree side by side.
template <class Real>
struct Forest {
  static constexpr std::uint32_t no_set = 0;

  struct Node {
    Real threshold = 0;
    std::uint32_t input = 0;
    std::array<std::uint32_t, 2> next{};  ///< For a test that fails, and one that holds. A leaf leads to itself.
  };

  /// Its nodes lie together, the root first and the leaves last.
  struct Tree {
    std::uint32_t root = 0;
    std::uint32_t first_leaf = 0;
    std::uint32_t leaves = 0;
    std::uint32_t first_target = 0;  ///< It votes only for `targets` from this one on.
    std::uint32_t targets = 0;
    std::size_t first_vote = 0;  ///< In `votes`, where each of those targets has a vote for every leaf.
    bool tests_sets = false;
  };

  std::vector<Tree> trees;
  std::vector<Node> nodes;
  std::vector<Real> votes;
  /// For each node, `no_set`, or where its set begins in `members`. Its input is then a position from there on.
  std::vector<std::uint32_t> sets;
  std::vector<std::uint8_t> members{0};
  Combination combination = Combination::sum;
};

/// Combines the votes in the order of the trees, which rounds as ONNX Runtime does.
template <class Real>
void run_forest(const Forest<Real>& forest, std::span<const Real* const> inputs, std::span<Real* const> results);

}  // namespace rulegen::importer
