#include "forest.hpp"

#include <utility>

#include "kernels.hpp"

namespace rulegen::importer {
namespace {

/// Rows that go down a tree together: enough to hide the wait for each node, and few enough to stay in registers.
constexpr std::size_t lane_count = 8;
static_assert(block_rows % lane_count == 0);

using Leaves = std::array<std::uint32_t, block_rows>;

template <bool Sets, class Real, std::size_t... Lane>
void find_leaves(const Forest<Real>& forest, const typename Forest<Real>::Tree& tree, const Real* const* inputs,
                 Leaves& leaves, std::index_sequence<Lane...> /*lanes*/) {
  const auto* const nodes = forest.nodes.data();
  const auto below = [&](std::uint32_t at, std::size_t row) {
    const auto& node = nodes[at];
    const Real value = inputs[node.input][row];
    if constexpr (Sets) {
      const std::uint32_t set = forest.sets[at];
      // For a node without a set this reads the first entry, which is 0. One with a set has NaN for its threshold.
      const Real position = set == Forest<Real>::no_set ? 0 : value;
      return node.next[forest.members[set + static_cast<std::uint32_t>(position)] | (value <= node.threshold)];
    } else {
      return node.next[value <= node.threshold];
    }
  };
  const std::uint32_t first_leaf = tree.first_leaf;
  for (std::size_t row = 0; row < block_rows; row += lane_count) {
    std::array<std::uint32_t, lane_count> at{(static_cast<void>(Lane), tree.root)...};
    while (std::min({at[Lane]...}) < first_leaf) ((at[Lane] = below(at[Lane], row + Lane)), ...);
    ((leaves[row + Lane] = at[Lane] - first_leaf), ...);
  }
}

template <class Real>
void add_votes(Combination combination, const Real* votes, const Leaves& leaves, Real* __restrict result) {
  if (combination == Combination::sum) {
    for (std::size_t row = 0; row < block_rows; ++row) result[row] += votes[leaves[row]];
    return;
  }
  for (std::size_t row = 0; row < block_rows; ++row) {
    result[row] = combined_votes(combination, result[row], votes[leaves[row]]);
  }
}

}  // namespace

template <class Real>
[[gnu::flatten]] void run_forest(const Forest<Real>& forest, std::span<const Real* const> inputs,
                                 std::span<Real* const> results) {
  for (Real* result : results) std::fill_n(result, block_rows, static_cast<Real>(no_vote(forest.combination)));
  Leaves leaves;
  for (const auto& tree : forest.trees) {
    if (tree.tests_sets) {
      find_leaves<true>(forest, tree, inputs.data(), leaves, std::make_index_sequence<lane_count>());
    } else {
      find_leaves<false>(forest, tree, inputs.data(), leaves, std::make_index_sequence<lane_count>());
    }
    for (std::size_t i = 0; i < tree.targets; ++i) {
      add_votes(forest.combination, &forest.votes[tree.first_vote + i * tree.leaves], leaves,
                results[tree.first_target + i]);
    }
  }
}

template void run_forest(const Forest<float>&, std::span<const float* const>, std::span<float* const>);
template void run_forest(const Forest<double>&, std::span<const double* const>, std::span<double* const>);

}  // namespace rulegen::importer
