#pragma once

#include <cstdint>
#include <vector>

#include "operators.hpp"

namespace rulegen::importer {

/// In the order of their numbers in ONNX, but for `leaf`.
enum class NodeTest : std::uint8_t { at_most, below, at_least, above, equal, unequal, member, leaf };

struct TreeNode {
  NodeTest test = NodeTest::leaf;
  bool missing_passes = false;  ///< Whether a NaN goes to `yes`.
  std::uint32_t feature = 0;
  std::uint32_t yes = 0;
  std::uint32_t no = 0;
  double threshold = 0;
  std::vector<double> members;
};

/// What a leaf adds to one of the ensemble's results.
struct Vote {
  std::uint32_t leaf;
  std::uint32_t target;
  double weight;
};

/// A tree ensemble as a file lists it, in one form for ONNX's three operators. Every position in it is valid and it has
/// no cycle, but several nodes may lead to the same one.
struct Trees {
  std::vector<TreeNode> nodes;
  std::vector<std::uint32_t> roots;
  std::vector<Vote> votes;  ///< Sorted by leaf.
  std::size_t targets = 0;
};

// Both throw InputError that names what is malformed.

/// From TreeEnsembleClassifier, whose votes have the `prefix` "class", or TreeEnsembleRegressor, with "target".
Trees read_trees_by_id(const Call& call, const std::string& prefix, std::int64_t targets);
/// From TreeEnsemble.
Trees read_trees_by_position(const Call& call);

/// The attribute `name`, or its twin in double precision; empty when the node has neither.
std::vector<double> real_list(const Call& call, const std::string& name);

/// Adds the steps that walk the trees on the node's input, and returns each target's combined votes. It also notes the
/// trees' thresholds for the table's columns.
std::vector<Cell> walk_trees(const Call& call, const Trees& trees, Combination combination);

}  // namespace rulegen::importer
