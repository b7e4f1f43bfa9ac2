#include <map>

#include "onnx_support.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen::test {
namespace {

using Lists = std::map<std::string, std::vector<double>>;

constexpr std::array<const char*, 8> mode_names{"BRANCH_LEQ", "BRANCH_LT",  "BRANCH_GTE", "BRANCH_GT",
                                                "BRANCH_EQ",  "BRANCH_NEQ", "",           "LEAF"};
constexpr double member_mode = 6;
constexpr double leaf_mode = 7;

/// A graph whose last node gets `lists` as attributes.
onnx::ModelProto with_lists(const std::string& graph, const Lists& lists) {
  onnx::ModelProto model = parsed_model(graph);
  onnx::NodeProto& node = *model.mutable_graph()->mutable_node()->rbegin();
  for (const auto& [name, values] : lists) {
    onnx::AttributeProto& attribute = *node.add_attribute();
    attribute.set_name(name);
    const bool named = name == "nodes_modes" && node.op_type() != "TreeEnsemble";
    attribute.set_type(named ? onnx::AttributeProto::STRINGS : onnx::AttributeProto::FLOATS);
    for (const double value : values) {
      if (named) attribute.add_strings(mode_names[static_cast<std::size_t>(std::abs(value)) % mode_names.size()]);
      if (!named) attribute.add_floats(static_cast<float>(value));
    }
  }
  return model;
}

/// Random trees on three columns for three targets, in the lists of both the older operators and TreeEnsemble.
class RandomTrees {
 public:
  RandomTrees(Random& random, bool sets) : random_(random), modes_(sets ? 7 : 6) {
    for (std::size_t tree = 1 + random.below(6); tree > 0; --tree) roots_.push_back(grow(roots_.size(), 0));
  }

  /// Few values, so that cells often equal thresholds. Most of them are no single-precision number.
  double any_value() { return 0.1 * static_cast<double>(random_.below(9)) - 0.4; }

  std::vector<double> naive_sums(const std::vector<double>& row) const {
    std::vector<double> sums(3);
    for (std::size_t at : roots_) {
      while (nodes_[at].mode != leaf_mode) at = passes(nodes_[at], row) ? nodes_[at].yes : nodes_[at].no;
      sums[nodes_[at].column] += nodes_[at].value;
    }
    return sums;
  }

  Lists by_id(const std::string& prefix) const {
    Lists lists;
    for (std::size_t id = 0; id < nodes_.size(); ++id) {
      const Node& node = nodes_[id];
      add(lists, "nodes_treeids", node.tree, "nodes_nodeids", id, "nodes_modes", node.mode, "nodes_values", node.value,
          "nodes_featureids", node.column, "nodes_truenodeids", node.yes, "nodes_falsenodeids", node.no,
          "nodes_missing_value_tracks_true", node.missing);
      if (node.mode != leaf_mode) continue;
      add(lists, prefix + "_treeids", node.tree, prefix + "_nodeids", id, prefix + "_ids", node.column,
          prefix + "_weights", node.value);
    }
    return lists;
  }

  /// Each node is listed as an inner one and as a leaf, and is only ever reached as what it is.
  Lists by_position() const {
    Lists lists{{"tree_roots", {roots_.begin(), roots_.end()}}};
    for (const Node& node : nodes_) {
      const bool leaf = node.mode == leaf_mode;
      add(lists, "nodes_modes", leaf ? 0 : node.mode, "nodes_splits", node.value, "nodes_featureids", node.column,
          "nodes_truenodeids", node.yes, "nodes_trueleafs", leaf || nodes_[node.yes].mode == leaf_mode,
          "nodes_falsenodeids", node.no, "nodes_falseleafs", leaf || nodes_[node.no].mode == leaf_mode,
          "nodes_missing_value_tracks_true", node.missing, "leaf_targetids", node.column, "leaf_weights", node.value);
      if (node.mode != member_mode) continue;
      for (const double member : {node.value, -node.value, gap}) lists["membership_values"].push_back(member);
    }
    return lists;
  }

 private:
  struct Node {
    std::size_t tree;
    double mode;
    std::size_t column;  ///< Of a leaf, its target.
    double value;
    bool missing;
    std::size_t yes = 0;
    std::size_t no = 0;
  };

  static void add(Lists& /*lists*/) {}
  template <class Value, class... More>
  static void add(Lists& lists, const std::string& name, Value value, const More&... more) {
    lists[name].push_back(static_cast<double>(value));
    add(lists, more...);
  }

  static bool passes(const Node& node, const std::vector<double>& row) {
    const auto x = static_cast<float>(row[node.column]);
    const auto t = static_cast<float>(node.value);
    const std::array holds{(x <= t), (x < t), (x >= t), (x > t), (x == t), (x != t), (x == t || x == -t)};
    return holds[static_cast<std::size_t>(node.mode)] || (node.missing && std::isnan(x));
  }

  std::size_t grow(std::size_t tree, int depth) {
    const bool leaf = depth == 5 || (depth > 0 && random_.chance(0.3));
    const std::size_t at = nodes_.size();
    nodes_.push_back({tree, leaf ? leaf_mode : static_cast<double>(random_.below(modes_)), random_.below(3),
                      any_value(), random_.chance(0.5)});
    if (leaf) return at;
    const std::size_t yes = grow(tree, depth + 1);
    const std::size_t no = grow(tree, depth + 1);
    nodes_[at].yes = yes;
    nodes_[at].no = no;
    // A second test of the same kind that leads to the same place, as LightGBM writes a set.
    if (nodes_[no].mode != leaf_mode && random_.chance(0.3)) {
      nodes_[no].mode = nodes_[at].mode;
      nodes_[no].column = nodes_[at].column;
      nodes_[no].yes = yes;
    }
    return at;
  }

  Random& random_;
  std::size_t modes_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> roots_;
};

onnx::ModelProto tree_model(const RandomTrees& trees, int form, const std::function<void(Lists&)>& edit = {}) {
  const std::array<std::string, 3> graphs{
      "int64[N] label, float[N,3] y) { label, y = TreeEnsembleClassifier<classlabels_int64s = [0, 1, 2]>(x) }",
      "float[N,3] logits) { logits = TreeEnsembleRegressor<n_targets = 3>(x) }",
      "float[N,3] logits) { logits = TreeEnsemble<n_targets = 3>(x) }"};
  Lists lists = form == 2 ? trees.by_position() : trees.by_id(form == 0 ? "class" : "target");
  if (edit) edit(lists);
  return with_lists("(float[N,3] x) => (" + graphs[form], lists);
}

Table rows_for(RandomTrees& trees, Random& random, std::size_t rows) {
  std::vector<Column> columns;
  for (const char* name : {"a", "b", "c"}) {
    std::vector<double> cells(rows);
    for (double& cell : cells) cell = random.chance(0.1) ? gap : trees.any_value() + (random.chance(0.2) ? 0.01 : 0);
    columns.push_back(number_column(name, cells));
  }
  return table_with(columns);
}

TEST_CASE("random trees agree with a naive walk, on missing cells and at thresholds too") {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    RandomTrees trees(random, trial % 3 == 2);
    const Table table = rows_for(trees, random, 130);
    const Answers answers = network_of(tree_model(trees, trial % 3)).answer(table);
    double worst = 0;
    for (std::size_t row = 0; row < table.rows; ++row) {
      const auto cell = [&](std::size_t column) { return table.columns[column].numbers[row]; };
      const std::vector<double> sums = trees.naive_sums({cell(0), cell(1), cell(2)});
      const float* shares = &answers.probabilities[3 * row];
      // Votes that are all from 0 to 1 are taken for probabilities, and others for logits.
      const auto miss = [&](std::size_t i) {
        return std::min(std::abs(std::log(shares[i] / shares[0]) - (sums[i] - sums[0])), 9.0);
      };
      const double as_given =
          std::abs(shares[0] - sums[0]) + std::abs(shares[1] - sums[1]) + std::abs(shares[2] - sums[2]);
      worst = std::max(worst, as_given < 1e-5 ? 0 : miss(1) + miss(2));
      worst = std::max(worst, std::ranges::max(sums) - sums[answers.classes[row]]);
    }
    CAPTURE(trial);
    CHECK(worst < 1e-5);
  }
}

/// One split of `u` at `threshold`, where `nodes` make `u` from the column x.
Network stump(const std::string& type, const std::string& nodes, double mode, double threshold,
              const std::vector<double>& votes = {0.25, 0.75}, const std::string& transform = "NONE") {
  const std::string classifier = "TreeEnsembleClassifier<classlabels_int64s = [0, 1], post_transform = \"" + transform;
  return network_of(with_lists(
      "(" + type + "[N,1] x) => (int64[N] label, float[N,2] p) {" + nodes + " label, p = " + classifier + "\">(u) }",
      {{"nodes_treeids", {0, 0, 0}},
       {"nodes_nodeids", {0, 1, 2}},
       {"nodes_modes", {mode, leaf_mode, leaf_mode}},
       {"nodes_featureids", {0, 0, 0}},
       {"nodes_values", {threshold, 0, 0}},
       {"nodes_truenodeids", {1, 0, 0}},
       {"nodes_falsenodeids", {2, 0, 0}},
       {"class_treeids", {0, 0}},
       {"class_nodeids", {1, 2}},
       {"class_ids", {0, 0}},
       {"class_weights", votes}}));
}

TEST_CASE("one sum of votes is the second class's probability in a forest, and its logit in boosting") {
  const Table table = table_with({number_column("x", {-1, 1})});
  const Answers forest = stump("float", "u = Identity(x)", 0, 0).answer(table);
  check_near(forest.probabilities, {0.75, 0.25, 0.25, 0.75});
  CHECK(forest.classes == std::vector<ClassId>{0, 1});
  const Answers boosted = stump("float", "u = Identity(x)", 0, 0, {-0.25, 0.25}, "LOGISTIC").answer(table);
  check_near(boosted.probabilities, {0.56218, 0.43782, 0.43782, 0.56218});
  CHECK(boosted.classes == std::vector<ClassId>{0, 1});
}

TEST_CASE("a column's thresholds are the very cells at which the trees' answer changes") {
  const std::string type = GENERATE("float", "double");
  const std::string nodes =
      GENERATE("u = Identity(x)", "u = Scaler<offset = [40.3], scale = [0.07]>(x)", "u = Scaler<scale = [-3.0]>(x)",
               "v = Imputer<imputed_value_floats = [2.0], replaced_value_float = -9.0>(x) u = Sqrt(v)");
  const double mode = GENERATE(0, 1, 2, 3);
  CAPTURE(type, nodes, mode);
  const Network network = stump(type, nodes, mode, 5.15);
  REQUIRE(network.columns()[0].thresholds.size() == 1);
  const double cut = network.columns()[0].thresholds[0];
  const Answers answers = network.answer(table_with({number_column("x", {std::nextafter(cut, -1e9), cut})}));
  CHECK(answers.classes[0] != answers.classes[1]);
}

TEST_CASE("a column that trees only match against codes is a category") {
  const NetworkColumn column = stump("float", "u = Identity(x)", 4, 20).columns()[0];
  CHECK(column.categories == std::vector<std::string>{"20"});
  CHECK((column.thresholds.empty() && column.has_other_categories));
}

TEST_CASE("malformed trees are refused with the cause") {
  Random random(2);
  const RandomTrees trees(random, false);
  const auto changed = [&](int form, const std::string& list, double value) {
    return network_of(tree_model(trees, form, [&](Lists& lists) { lists[list][0] = value; }));
  };
  CHECK_THROWS_WITH(changed(0, "nodes_truenodeids", 0), Says("TreeEnsembleClassifier") && Says("cycle"));
  CHECK_THROWS_WITH(changed(0, "nodes_falsenodeids", 999), Says("node 999 of tree 0"));
  CHECK_THROWS_WITH(changed(0, "nodes_nodeids", 1), Says("node 1 twice"));
  CHECK_THROWS_WITH(changed(0, "nodes_featureids", 3), Says("the input 3"));
  CHECK_THROWS_WITH(changed(0, "class_ids", -1), Says("class or target -1"));
  CHECK_THROWS_WITH(changed(1, "nodes_modes", member_mode), Says("mode"));
  CHECK_THROWS_WITH(changed(2, "tree_roots", 999), Says("the root 999"));
  CHECK_THROWS_WITH(changed(2, "nodes_modes", member_mode), Says("membership_values"));
  CHECK_THROWS_WITH(network_of(tree_model(trees, 1, [](Lists& lists) { lists["nodes_values"].pop_back(); })),
                    Says("nodes_values has"));
}

TEST_CASE("trees with any one value changed are answered or refused") {
  Random random(3);
  int answered = 0;
  for (int trial = 0; trial < 600; ++trial) {
    RandomTrees trees(random, trial % 3 == 2);
    const onnx::ModelProto model = tree_model(trees, trial % 3, [&](Lists& lists) {
      std::vector<double>& list = std::next(lists.begin(), static_cast<int>(random.below(lists.size())))->second;
      const std::array values{-1.0, 0.0, 1.0, 2.0, 0.5, 6.0, 40.0, 1e12};
      list[random.below(list.size())] = values[random.below(values.size())];
    });
    try {
      answered += network_of(model).answer(rows_for(trees, random, 20)).classes.size() == 20 ? 1 : 0;
    } catch (const InputError& error) {
      CHECK_THAT(error.what(), Says("test.onnx: the TreeEnsemble"));
    }
  }
  CHECK(answered > 100);
}

TEST_CASE("a tree that predicts a number from 0 to 1 is not taken for a classifier") {
  const Lists lists{{"tree_roots", {0}},         {"nodes_modes", {0}},       {"nodes_splits", {0}},
                    {"nodes_featureids", {0}},   {"nodes_truenodeids", {0}}, {"nodes_trueleafs", {1}},
                    {"nodes_falsenodeids", {1}}, {"nodes_falseleafs", {1}},  {"leaf_targetids", {0, 0}},
                    {"leaf_weights", {0.2, 0.9}}};
  CHECK(!network_of(with_lists("(float[N,1] x) => (float[N,1] y) { y = TreeEnsemble(x) }", lists)).predicts_classes());
}

}  // namespace
}  // namespace rulegen::test
