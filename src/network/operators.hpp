#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder.hpp"
#include "graph.hpp"

namespace rulegen::importer {

/// What the operators learn about a column of the table.
struct ColumnUse {
  Cell loaded;
  std::set<double> words;             ///< The texts that its cells are compared with.
  std::set<double> categories;        ///< Those of them that are not just another spelling of a missing cell.
  bool imputed = false;               ///< Whether the graph looks for its missing cells.
  bool has_other_categories = false;  ///< Whether the graph tests for some categories, and need not name the rest.
  std::vector<double> thresholds;     ///< Where the tests of trees change, in no order.
};

/// What the operators share while one graph is imported: the Builder, and what they learn on the way about the
/// columns and the outputs, which the steps alone would not show.
struct Context {
  Graph& graph;
  Builder builder;
  std::int64_t fixed_batch = 0;  ///< The number of rows that the file insists on, if any.
  std::vector<ColumnUse> columns;
  std::vector<Cell> checks;             ///< Each is NaN in a row that an encoder refuses.
  std::map<Variable, Tensor> rankings;  ///< For each variable that is a position among some scores, those scores.
  std::optional<Tensor> class_names;    ///< From a ZipMap.
  bool has_regressor = false;           ///< Whether some node is a regressor by its type.
  bool has_trees = false;

  /// Notes that the text `cell` is compared with `words`, which so become categories of its column.
  void compares_with(Cell cell, std::span<const double> words, std::span<const double> spellings_of_missing = {});
  /// Notes that `position` chooses among `scores`, and returns it.
  Cell ranks(Cell position, std::span<const Cell> scores);
  /// Notes that `cell` is tested for chosen values, where an encoder would list all that training saw.
  void singles_out_values(Cell cell);
  /// Whether `cell` is NaN. Notes that the graph copes with missing cells in its column.
  Cell is_missing(Cell cell);
};

/// One node, as its operator sees it. Asking for what the node lacks throws InputError.
struct Call {
  Context& context;
  Builder& build;
  const Node& node;
  std::vector<std::optional<Tensor>> inputs;

  std::int64_t opset() const { return context.graph.opset; }
  bool has_input(std::size_t index) const { return index < inputs.size() && inputs[index]; }
  const Tensor& input(std::size_t index = 0) const;
  /// Refuses text.
  const Tensor& numeric_input(std::size_t index = 0) const;

  /// `cell` without its fraction, if the first input holds integers.
  Cell as_result(Cell cell) const { return input().type() == Type::integer ? build(Op::truncate, cell) : cell; }

  const Tensor* find(std::string_view attribute) const;
  /// The first of these attributes that the node has.
  const Tensor& attribute(std::initializer_list<std::string_view> names) const;
  double number(std::string_view attribute, double fallback) const;
  std::int64_t integer(std::string_view attribute, std::int64_t fallback) const;
  std::string text(std::string_view attribute, std::string_view fallback) const;
  /// The same for an attribute that newer operators give as a position among the `names`.
  std::string choice(std::string_view attribute, std::span<const std::string_view> names,
                     std::string_view fallback) const;
  /// A parameter that is an attribute in old operator sets and an input in new ones.
  const Tensor* parameter(std::string_view attribute, std::size_t input) const;
  /// Its integers; none when the node lacks it.
  Shape integers(std::string_view attribute, std::size_t input) const;
};

/// The only cell of `tensor`.
Cell scalar(const Tensor& tensor);

using Results = std::vector<Tensor>;
using Operator = std::function<Results(const Call&)>;
using OperatorTable = std::map<std::string, Operator, std::less<>>;

/// Every operator, by its name in ONNX. Each family's file adds its rows.
const OperatorTable& operators();
void add_elementwise_operators(OperatorTable& table);
void add_shape_operators(OperatorTable& table);
void add_indexing_operators(OperatorTable& table);
void add_reducing_operators(OperatorTable& table);
void add_layer_operators(OperatorTable& table);
void add_model_operators(OperatorTable& table);
void add_tree_operators(OperatorTable& table);
void add_preprocessing_operators(OperatorTable& table);

// Parts that several families are made of.

/// `function` of each cell and its position.
template <class Function>
Tensor mapped(Builder& build, const Tensor& source, Type type, Function function) {
  return tabulate(build, type, source.shape(), [&](std::size_t index) { return function(source[index], index); });
}
/// `op` of each pair of cells, with broadcasting.
Tensor combined(Builder& build, Op op, const Tensor& left, const Tensor& right);
Tensor cast(Builder& build, const Tensor& source, Type type);
Tensor concatenated(Builder& build, std::span<const Tensor> parts, std::int64_t axis);
Tensor gathered(Context& context, const Tensor& data, const Tensor& indices, std::size_t axis);

using Line = std::span<const Cell>;
Cell position_of_maximum(Builder& build, Line line);
std::vector<Cell> softmax(Builder& build, Line line);

/// `scores` after the node's `post_transform`.
std::vector<Cell> post_transformed(const Call& call, std::vector<Cell> scores);
/// A classifier's two outputs: the name of the class at `position`, and `scores`.
Results label_and_scores(const Call& call, Cell position, std::vector<Cell> scores);

}  // namespace rulegen::importer
