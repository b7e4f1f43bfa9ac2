#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "rulegen/core/error.hpp"
#include "trees.hpp"

namespace rulegen::importer {
namespace {

constexpr std::int64_t most_targets = 1 << 20;

/// One of the attributes that each hold a value for every node, or for every vote.
std::vector<double> list_of(const Call& call, const std::string& name, std::size_t count, bool optional = false) {
  std::vector<double> values = real_list(call, name);
  if (optional && values.empty()) values.resize(count);
  if (values.size() != count) throw InputError("its {} has {} values, where {} are due", name, values.size(), count);
  return values;
}

std::uint32_t position_in(double value, std::size_t count, const char* what) {
  if (value >= 0 && value < static_cast<double>(count) && value == std::trunc(value)) {
    return static_cast<std::uint32_t>(value);
  }
  throw InputError("a tree names {} {}, but there are only {}", what, value, count);
}

std::size_t checked_targets(std::int64_t targets) {
  if (targets < 1 || targets > most_targets) throw InputError("it has {} targets or classes", targets);
  return targets;
}

/// The nodes without their branches. `tests` has each one's test.
std::vector<TreeNode> read_tests(const Call& call, std::span<const NodeTest> tests, const std::string& thresholds) {
  const std::vector<double> features = list_of(call, "nodes_featureids", tests.size());
  const std::vector<double> values = list_of(call, thresholds, tests.size());
  const std::vector<double> missing = list_of(call, "nodes_missing_value_tracks_true", tests.size(), true);
  std::vector<TreeNode> nodes(tests.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (tests[i] == NodeTest::leaf) continue;
    nodes[i] = {tests[i], missing[i] != 0, position_in(features[i], call.input().size(), "the input")};
    nodes[i].threshold = values[i];
  }
  return nodes;
}

std::vector<NodeTest> tests_by_name(const Call& call) {
  constexpr std::array<std::string_view, 8> names{"BRANCH_LEQ", "BRANCH_LT",  "BRANCH_GTE",    "BRANCH_GT",
                                                  "BRANCH_EQ",  "BRANCH_NEQ", "BRANCH_MEMBER", "LEAF"};
  std::vector<NodeTest> tests;
  for (const double word : call.attribute({"nodes_modes"}).numbers()) {
    const std::string& name = call.context.graph.words.word(word);
    const auto found = std::ranges::find(names, name);
    tests.push_back(static_cast<NodeTest>(found - names.begin()));
    if (found == names.end() || tests.back() == NodeTest::member) throw InputError("a node has the mode '{}'", name);
  }
  return tests;
}

/// The number of branches that lead to each node.
std::vector<std::uint32_t> parent_counts(std::span<const TreeNode> nodes) {
  std::vector<std::uint32_t> parents(nodes.size());
  for (const TreeNode& node : nodes) {
    if (node.test == NodeTest::leaf) continue;
    ++parents[node.yes];
    ++parents[node.no];
  }
  return parents;
}

/// Takes away nodes that nothing leads to, over and over. Only a cycle keeps any from going.
void refuse_cycles(std::span<const TreeNode> nodes) {
  std::vector<std::uint32_t> parents = parent_counts(nodes);
  std::vector<std::uint32_t> gone;
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    if (parents[node] == 0) gone.push_back(node);
  }
  for (std::size_t next = 0; next < gone.size(); ++next) {
    const TreeNode& node = nodes[gone[next]];
    if (node.test == NodeTest::leaf) continue;
    for (const std::uint32_t child : {node.yes, node.no}) {
      if (--parents[child] == 0) gone.push_back(child);
    }
  }
  if (gone.size() < nodes.size()) throw InputError("a tree has a cycle: a branch leads back to a node above it");
}

/// Finds a node by the ids of its tree and of itself.
class NodeIds {
 public:
  NodeIds(std::span<const double> trees, std::span<const double> nodes) {
    positions_.reserve(nodes.size());
    for (std::uint32_t i = 0; i < nodes.size(); ++i) {
      if (!positions_.emplace(key(trees[i], nodes[i]), i).second) {
        throw InputError("tree {} has node {} twice", trees[i], nodes[i]);
      }
    }
  }

  std::uint32_t operator()(double tree, double node) const {
    const auto found = positions_.find(key(tree, node));
    if (found == positions_.end()) throw InputError("it names node {} of tree {}, which does not exist", node, tree);
    return found->second;
  }

 private:
  static std::uint64_t key(double tree, double node) {
    constexpr double most = std::numeric_limits<std::uint32_t>::max();
    if (!(tree >= 0 && tree <= most && node >= 0 && node <= most)) {
      throw InputError("it names node {} of tree {}, which is no valid id", node, tree);
    }
    return static_cast<std::uint64_t>(tree) << 32 | static_cast<std::uint64_t>(node);
  }

  std::unordered_map<std::uint64_t, std::uint32_t> positions_;
};

std::vector<Vote> read_votes(const Call& call, const std::string& prefix, const NodeIds& ids, std::size_t targets) {
  const std::vector<double> trees = real_list(call, prefix + "_treeids");
  const std::vector<double> nodes = list_of(call, prefix + "_nodeids", trees.size());
  const std::vector<double> chosen = list_of(call, prefix + "_ids", trees.size());
  const std::vector<double> weights = list_of(call, prefix + "_weights", trees.size());
  std::vector<Vote> votes(trees.size());
  for (std::size_t i = 0; i < votes.size(); ++i) {
    votes[i] = {ids(trees[i], nodes[i]), position_in(chosen[i], targets, "the class or target"), weights[i]};
  }
  std::ranges::stable_sort(votes, {}, &Vote::leaf);
  return votes;
}

/// `membership_values` lists the members of each such node in turn, with a NaN after each list.
void read_members(const Call& call, std::span<TreeNode> nodes) {
  const std::vector<double> values = real_list(call, "membership_values");
  auto next = values.begin();
  for (TreeNode& node : nodes) {
    if (node.test != NodeTest::member) continue;
    if (next == values.end()) throw InputError("its membership_values has too few lists");
    const auto end = std::find_if(next, values.end(), [](double value) { return std::isnan(value); });
    node.members.assign(next, end);
    next = end == values.end() ? end : end + 1;
  }
}

}  // namespace

std::vector<double> real_list(const Call& call, const std::string& name) {
  const Tensor* list = call.find(name + "_as_tensor");
  if (list == nullptr) list = call.find(name);
  return list == nullptr ? std::vector<double>() : list->numbers();
}

Trees read_trees_by_id(const Call& call, const std::string& prefix, std::int64_t targets) {
  Trees trees{read_tests(call, tests_by_name(call), "nodes_values"), {}, {}, checked_targets(targets)};
  const std::size_t count = trees.nodes.size();
  const std::vector<double> tree_ids = list_of(call, "nodes_treeids", count);
  const NodeIds ids(tree_ids, list_of(call, "nodes_nodeids", count));
  const std::vector<double> yes = list_of(call, "nodes_truenodeids", count);
  const std::vector<double> no = list_of(call, "nodes_falsenodeids", count);
  for (std::size_t i = 0; i < count; ++i) {
    if (trees.nodes[i].test == NodeTest::leaf) continue;
    trees.nodes[i].yes = ids(tree_ids[i], yes[i]);
    trees.nodes[i].no = ids(tree_ids[i], no[i]);
  }
  refuse_cycles(trees.nodes);
  const std::vector<std::uint32_t> parents = parent_counts(trees.nodes);
  std::unordered_set<double> rooted;
  for (std::uint32_t node = 0; node < count; ++node) {
    if (parents[node] == 0 && rooted.insert(tree_ids[node]).second) trees.roots.push_back(node);
  }
  trees.votes = read_votes(call, prefix, ids, trees.targets);
  return trees;
}

Trees read_trees_by_position(const Call& call) {
  std::vector<NodeTest> tests;
  for (const double mode : call.attribute({"nodes_modes"}).numbers()) {
    tests.push_back(static_cast<NodeTest>(position_in(mode, static_cast<std::size_t>(NodeTest::leaf), "the mode")));
  }
  Trees trees{read_tests(call, tests, "nodes_splits"), {}, {}, checked_targets(call.integer("n_targets", 1))};
  read_members(call, trees.nodes);
  const std::size_t count = tests.size();
  const std::vector<double> weights = real_list(call, "leaf_weights");
  for (const auto& [side, branch] : {std::pair("true", &TreeNode::yes), std::pair("false", &TreeNode::no)}) {
    const std::vector<double> children = list_of(call, fmt::format("nodes_{}nodeids", side), count);
    const std::vector<double> are_leaves = list_of(call, fmt::format("nodes_{}leafs", side), count);
    for (std::size_t i = 0; i < count; ++i) {
      trees.nodes[i].*branch = are_leaves[i] != 0 ? count + position_in(children[i], weights.size(), "the leaf")
                                                  : position_in(children[i], count, "the node");
    }
  }
  const std::vector<double> targets = list_of(call, "leaf_targetids", weights.size());
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const auto leaf = static_cast<std::uint32_t>(count + i);
    trees.votes.push_back({leaf, position_in(targets[i], trees.targets, "the target"), weights[i]});
  }
  trees.nodes.resize(count + weights.size());
  refuse_cycles(trees.nodes);
  for (const double root : real_list(call, "tree_roots")) trees.roots.push_back(position_in(root, count, "the root"));
  return trees;
}

}  // namespace rulegen::importer
