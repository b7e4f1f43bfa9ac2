#include <algorithm>
#include <type_traits>

#include "thresholds.hpp"
#include "trees.hpp"

namespace rulegen::importer {
namespace {

bool tests_a_set(const TreeNode& node) { return node.test >= NodeTest::equal && node.test != NodeTest::leaf; }

/// The largest Real that is below `number` or, unless `strictly`, equal to it. NaN, which fails every test, for none.
template <class Real>
Real largest_up_to(double number, bool strictly) {
  const auto nearest = static_cast<Real>(number);
  if (strictly ? nearest < number : nearest <= number) return nearest;
  const Real lower = std::nextafter(nearest, static_cast<Real>(-infinity));
  return lower < number ? lower : static_cast<Real>(no_number);
}

/// Lays out Trees as a Forest. Its inputs are the features as they are, negated, or as positions among their codes.
template <class Real>
class ForestLayout {
 public:
  ForestLayout(const Call& call, const Trees& trees, Combination combination)
      : call_(call),
        build_(call.build),
        trees_(trees),
        features_(call.numeric_input().size()),
        place_(trees.nodes.size(), unplaced) {
    build_.charge(16 * features_.size() + trees.targets);
    forest_->combination = combination;
    for (const TreeNode& node : trees.nodes) {
      if (!tests_a_set(node)) continue;
      for (const double member : members_of(node)) features_[node.feature].codes.emplace(member, 0);
    }
  }

  std::vector<Cell> results() && {
    for (const std::uint32_t root : trees_.roots) add_tree(root);
    for (std::size_t i = 0; i < features_.size(); ++i) {
      if (features_[i].limits.empty()) continue;
      note_thresholds(call_.context, build_.convert(call_.input()[i], precision), std::move(features_[i].limits));
    }
    return build_.forest(ForestStep<Real>(std::move(forest_)), precision, std::move(inputs_), trees_.targets);
  }

 private:
  static constexpr Precision precision = std::is_same_v<Real, float> ? Precision::single : Precision::full;
  static constexpr std::uint32_t unplaced = -1;
  // The positions of a cell that is none of its feature's codes, and of a missing one. The codes come after them.
  static constexpr std::size_t other = 0;
  static constexpr std::size_t missing = 1;
  enum Form : std::uint8_t { plain, negated, coded };

  struct Feature {
    std::array<std::uint32_t, 3> inputs{unplaced, unplaced, unplaced};  ///< By Form.
    std::map<double, std::size_t> codes;                                ///< With their positions.
    std::vector<double> limits;
  };

  /// A node in the Forest's terms, which still names its children as Trees does.
  struct Branch {
    typename Forest<Real>::Node node;
    std::uint32_t set = Forest<Real>::no_set;
  };

  static std::span<const double> members_of(const TreeNode& node) {
    if (node.test == NodeTest::member) return node.members;
    return {&node.threshold, std::isnan(node.threshold) ? 0U : 1U};
  }

  std::uint32_t input_for(std::uint32_t index, Form form) {
    Feature& feature = features_[index];
    if (feature.inputs[form] != unplaced) return feature.inputs[form];
    Cell cell = build_.convert(call_.input()[index], precision);
    call_.context.is_missing(cell);
    if (form == negated) cell = build_(Op::multiply, cell, -1);
    if (form == coded) {
      call_.context.singles_out_values(cell);
      NumberMap::Cases cases{{no_number, missing}};
      for (auto& [code, position] : feature.codes) cases.emplace_back(code, position = missing + cases.size());
      cell = build_.lookup(cell, std::make_shared<const NumberMap>(std::move(cases), other), precision);
    }
    inputs_.push_back(build_.as_variable(cell, Cell::of(0), precision));
    return feature.inputs[form] = inputs_.size() - 1;
  }

  /// A NaN fails `x <= limit`, and so goes with the high cells. Where it should go with the low ones, `-x` is tested.
  Branch comparison(const TreeNode& node) {
    const bool low_passes = node.test == NodeTest::at_most || node.test == NodeTest::below;
    const Real limit =
        largest_up_to<Real>(node.threshold, node.test == NodeTest::below || node.test == NodeTest::at_least);
    const std::uint32_t low = low_passes ? node.yes : node.no;
    const std::uint32_t high = low_passes ? node.no : node.yes;
    if (!std::isnan(limit)) features_[node.feature].limits.push_back(limit);
    if (node.missing_passes != low_passes) return {{limit, input_for(node.feature, plain), {high, low}}};
    const Real mirrored = std::isnan(limit) ? static_cast<Real>(infinity) : largest_up_to<Real>(-limit, true);
    return {{mirrored, input_for(node.feature, negated), {low, high}}};
  }

  /// LightGBM writes a set as a chain of tests for one code each. They become one node again.
  Branch membership(const TreeNode& first) {
    const std::uint32_t input = input_for(first.feature, coded);
    const std::map<double, std::size_t>& codes = features_[first.feature].codes;
    std::vector<std::uint8_t>& members = forest_->members;
    const auto set = static_cast<std::uint32_t>(members.size());
    build_.charge(codes.size() / 4);
    members.resize(set + missing + 1 + codes.size());
    const bool inverse = first.test == NodeTest::unequal;
    for (const TreeNode* node = &first;; node = &trees_.nodes[node->no]) {
      build_.charge(1 + node->members.size());
      for (const double member : members_of(*node)) members[set + codes.at(member)] = 1;
      if (node->missing_passes && !inverse) members[set + missing] = 1;
      const TreeNode& next = trees_.nodes[node->no];
      if (!inverse && next.test == first.test && next.feature == first.feature && next.yes == first.yes) continue;
      const std::array children{inverse ? node->yes : node->no, inverse ? node->no : node->yes};
      return {{static_cast<Real>(no_number), input, children}, set};
    }
  }

  void add_tree(std::uint32_t root) {
    std::vector<std::uint32_t> inner;
    std::vector<std::uint32_t> leaves;
    const auto reach = [&](std::uint32_t node) {
      if (place_[node] != unplaced) return;
      build_.charge(4);
      std::vector<std::uint32_t>& kind = trees_.nodes[node].test == NodeTest::leaf ? leaves : inner;
      place_[node] = kind.size();
      kind.push_back(node);
    };
    std::vector<Branch> branches;
    for (reach(root); branches.size() < inner.size();) {
      const TreeNode& node = trees_.nodes[inner[branches.size()]];
      std::ranges::for_each(branches.emplace_back(tests_a_set(node) ? membership(node) : comparison(node)).node.next,
                            reach);
    }
    auto& tree = forest_->trees.emplace_back();
    tree.root = forest_->nodes.size();
    tree.first_leaf = tree.root + inner.size();
    add_nodes(tree, branches, leaves.size());
    add_votes(tree, leaves);
    for (const auto* nodes : {&inner, &leaves}) {
      for (const std::uint32_t node : *nodes) place_[node] = unplaced;
    }
  }

  void add_nodes(typename Forest<Real>::Tree& tree, std::span<Branch> branches, std::uint32_t leaves) {
    for (Branch& branch : branches) {
      for (std::uint32_t& child : branch.node.next) {
        child = place_[child] + (trees_.nodes[child].test == NodeTest::leaf ? tree.first_leaf : tree.root);
      }
      forest_->nodes.push_back(branch.node);
      forest_->sets.push_back(branch.set);
      tree.tests_sets |= branch.set != Forest<Real>::no_set;
    }
    tree.leaves = leaves;
    for (std::uint32_t leaf = tree.first_leaf; leaf < tree.first_leaf + leaves; ++leaf) {
      forest_->nodes.push_back({0, 0, {leaf, leaf}});
    }
    forest_->sets.resize(forest_->nodes.size(), Forest<Real>::no_set);
  }

  void add_votes(typename Forest<Real>::Tree& tree, std::span<const std::uint32_t> leaves) {
    std::vector<Vote> votes;
    for (const std::uint32_t leaf : leaves) {
      const std::span own(std::ranges::lower_bound(trees_.votes, leaf, {}, &Vote::leaf),
                          std::ranges::upper_bound(trees_.votes, leaf, {}, &Vote::leaf));
      build_.charge(own.size());
      votes.insert(votes.end(), own.begin(), own.end());
    }
    if (votes.empty()) return;
    const auto [first, last] = std::ranges::minmax(votes, {}, &Vote::target);
    tree.first_target = first.target;
    tree.targets = last.target - first.target + 1;
    tree.first_vote = forest_->votes.size();
    build_.charge(tree.targets * leaves.size());
    const Combination combination = forest_->combination;
    forest_->votes.resize(tree.first_vote + tree.targets * leaves.size(), static_cast<Real>(no_vote(combination)));
    for (const Vote& vote : votes) {
      Real& cell = forest_->votes[tree.first_vote + (vote.target - first.target) * leaves.size() + place_[vote.leaf]];
      cell = combined_votes(combination, cell, static_cast<Real>(vote.weight));
    }
  }

  const Call& call_;
  Builder& build_;
  const Trees& trees_;
  std::vector<Feature> features_;
  std::vector<std::uint32_t> place_;  ///< Of each node of the present tree, among its inner nodes or its leaves.
  std::vector<Cell> inputs_;
  std::shared_ptr<Forest<Real>> forest_ = std::make_shared<Forest<Real>>();
};

}  // namespace

std::vector<Cell> walk_trees(const Call& call, const Trees& trees, Combination combination) {
  // As in ONNX Runtime, integers are compared in single precision.
  if (call.input().type() == Type::float64) return ForestLayout<double>(call, trees, combination).results();
  return ForestLayout<float>(call, trees, combination).results();
}

}  // namespace rulegen::importer
