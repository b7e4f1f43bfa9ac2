#include <algorithm>

#include "rulegen/core/error.hpp"
#include "trees.hpp"

namespace rulegen::importer {
namespace {

/// Each target's votes, combined as `aggregate_function` says.
std::vector<Cell> aggregated(const Call& call, const Trees& trees) {
  constexpr std::array<std::string_view, 4> names{"AVERAGE", "SUM", "MIN", "MAX"};
  const std::string name = call.choice("aggregate_function", names, "SUM");
  if (std::ranges::count(names, name) == 0) throw InputError("its aggregate_function {} is not supported", name);
  if (trees.roots.empty()) throw InputError("it has no trees");
  const auto how = name == "MIN" ? Combination::minimum : name == "MAX" ? Combination::maximum : Combination::sum;
  Builder& build = call.build;
  call.context.has_trees = true;
  std::vector<Cell> values = walk_trees(call, trees, how);
  for (Cell& value : values) {
    if (name == "AVERAGE") value = build(Op::divide, value, static_cast<double>(trees.roots.size()));
    if (how != Combination::sum) value = build(Op::select, build(Op::equal, value, no_vote(how)), 0, value);
  }
  return values;
}

std::vector<Cell> plus_base_values(const Call& call, std::vector<Cell> values) {
  const std::vector<double> base = real_list(call, "base_values");
  if (!base.empty() && base.size() != values.size()) {
    throw InputError("it has {} base_values for {} targets or classes", base.size(), values.size());
  }
  for (std::size_t i = 0; i < base.size(); ++i) values[i] = call.build(Op::add, values[i], base[i]);
  return values;
}

std::vector<Cell> in_single_precision(Builder& build, std::vector<Cell> values) {
  for (Cell& value : values) value = build.convert(value, Precision::single);
  return values;
}

/// With two classes, exporters give one score, the second class's, whichever class the votes name. It is a probability
/// in a forest, whose votes are never negative, and a logit in boosting.
Results from_one_sum(const Call& call, const Trees& trees, std::span<const Cell> sums) {
  Builder& build = call.build;
  const std::size_t target = trees.votes.empty() ? 0 : trees.votes[0].target;
  const std::vector<double> base = real_list(call, "base_values");
  if (base.size() > 2) throw InputError("it has {} base_values for 2 classes", base.size());
  const double offset = base.empty() ? 0 : base[std::min(target, base.size() - 1)];
  const Cell score = build(Op::add, sums[target], offset);
  const bool probability = call.text("post_transform", "NONE") == "NONE" && offset >= 0 &&
                           std::ranges::none_of(trees.votes, [](const Vote& vote) { return vote.weight < 0; });
  const Cell position = build(Op::greater, score, probability ? 0.5 : 0);
  const Cell first = probability ? build(Op::subtract, 1, score) : build(Op::multiply, score, -1);
  return label_and_scores(call, position, post_transformed(call, in_single_precision(build, {first, score})));
}

Results tree_classifier(const Call& call) {
  const std::int64_t classes = std::ssize(call.attribute({"classlabels_strings", "classlabels_int64s"}).cells());
  const Trees trees = read_trees_by_id(call, "class", classes);
  const std::vector<Cell> sums = aggregated(call, trees);
  const auto like_first = [&](const Vote& vote) { return vote.target == trees.votes[0].target; };
  if (classes == 2 && std::ranges::all_of(trees.votes, like_first)) return from_one_sum(call, trees, sums);
  const std::vector<Cell> scores = plus_base_values(call, sums);
  return label_and_scores(call, position_of_maximum(call.build, scores),
                          post_transformed(call, in_single_precision(call.build, scores)));
}

Results tree_regressor(const Call& call) {
  call.context.has_regressor = true;
  const Trees trees = read_trees_by_id(call, "target", call.integer("n_targets", 1));
  const std::vector<Cell> values = in_single_precision(call.build, plus_base_values(call, aggregated(call, trees)));
  return {{Type::float32, {1, std::ssize(values)}, post_transformed(call, values)}};
}

Results tree_ensemble(const Call& call) {
  const std::vector<Cell> values = aggregated(call, read_trees_by_position(call));
  const Type type = call.input().type() == Type::float64 ? Type::float64 : Type::float32;
  return {{type, {1, std::ssize(values)}, post_transformed(call, values)}};
}

}  // namespace

void add_tree_operators(OperatorTable& table) {
  table["TreeEnsemble"] = tree_ensemble;
  table["TreeEnsembleClassifier"] = tree_classifier;
  table["TreeEnsembleRegressor"] = tree_regressor;
}

}  // namespace rulegen::importer
