#include <algorithm>
#include <unordered_set>
#include <utility>

#include "classifier.hpp"
#include "codes.hpp"
#include "operators.hpp"
#include "prediction.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "schedule.hpp"

namespace rulegen::importer {
namespace {

using Tensors = std::unordered_map<std::string, Tensor>;

/// ONNX lists each node after those that it reads.
std::vector<const Node*> needed_nodes(const Graph& graph) {
  std::unordered_set<std::string_view> wanted(graph.outputs.begin(), graph.outputs.end());
  const auto is_wanted = [&](const std::string& name) { return !name.empty() && wanted.contains(name); };
  std::vector<const Node*> needed;
  for (std::size_t left = graph.nodes.size(); left > 0; --left) {
    const Node& node = graph.nodes[left - 1];
    if (std::ranges::none_of(node.outputs, is_wanted)) continue;
    wanted.insert(node.inputs.begin(), node.inputs.end());
    needed.push_back(&node);
  }
  std::ranges::reverse(needed);
  return needed;
}

void require_supported(std::span<const Node* const> nodes) {
  std::set<std::string> unsupported;
  for (const Node* node : nodes) {
    if (!operators().contains(node->type)) unsupported.insert(node->type);
  }
  if (unsupported.empty()) return;
  throw InputError(
      "unsupported operator{} {}. To explain this model, add its predictions to the table and name that column in "
      "data.answers",
      unsupported.size() == 1 ? "" : "s", joined(std::vector(unsupported.begin(), unsupported.end())));
}

Shape shape_of_one_row(Context& context, const GraphInput& input) {
  Shape shape = input.shape;
  // A model that was traced on a single vector has no axis for the rows.
  const bool lone_vector = shape.size() == 1 && shape[0] > 1 && context.graph.inputs.size() == 1;
  if (lone_vector) context.fixed_batch = 1;
  if (!shape.empty() && !lone_vector) context.fixed_batch = std::max(context.fixed_batch, std::exchange(shape[0], 1));
  if (shape.empty() || std::ranges::count(shape, 0) > 0) {
    throw InputError("the input '{}' does not say how many columns it takes; export it with a fixed width", input.name);
  }
  return shape;
}

void load_inputs(Context& context, Tensors& tensors, std::vector<InputColumn>& inputs) {
  for (const GraphInput& given : context.graph.inputs) {
    const Shape shape = shape_of_one_row(context, given);
    const std::size_t width = element_count(shape);
    if (inputs.size() + width > table_limits::columns) {
      throw InputError("it takes more than the limit of {} columns", table_limits::columns);
    }
    const auto load = [&](std::size_t) {
      inputs.push_back({width == 1 ? given.name : "", given.type});
      context.columns.push_back({context.builder.load(inputs.size() - 1, precision_of(given.type))});
      return context.columns.back().loaded;
    };
    tensors.emplace(given.name, tabulate(context.builder, given.type, shape, load));
  }
}

const Tensor& tensor_named(const Tensors& tensors, const std::string& name) {
  const auto found = tensors.find(name);
  if (found == tensors.end()) throw InputError("nothing gives the value '{}'", name);
  return found->second;
}

void run_node(Context& context, const Node& node, Tensors& tensors) {
  try {
    Call call{context, context.builder, node, {}};
    for (const std::string& name : node.inputs) {
      call.inputs.push_back(name.empty() ? std::nullopt : std::optional(tensor_named(tensors, name)));
      if (call.inputs.back()) context.builder.charge(call.inputs.back()->size() / 8);
    }
    const Results results = operators().at(node.type)(call);
    for (std::size_t i = 0; i < std::min(results.size(), node.outputs.size()); ++i) {
      tensors.insert_or_assign(node.outputs[i], results[i]);
    }
  } catch (const InputError& error) {
    throw InputError("the {} node '{}': {}", node.type, node.name.empty() ? node.outputs[0] : node.name, error.what());
  }
}

/// A table spells 0.1 where a graph in single precision has 0.10000000149.
std::string code_text(double code, Type type) {
  if (type != Type::float32 || code == std::trunc(code)) return number_text(code);
  return fmt::format("{}", static_cast<float>(code));
}

void list_codes(Builder& builder, std::span<const Cell> outputs, std::vector<InputColumn>& inputs) {
  for (const auto& [column, codes] : coded_columns(builder, outputs)) {
    InputColumn& input = inputs[column];
    if (input.type == Type::text) continue;
    for (const double code : codes) input.categories.push_back(code_text(code, input.type));
  }
}

void schedule_outputs(Context& context, const Prediction& prediction, Classifier& classifier) {
  Builder& build = context.builder;
  const Cell first_column = Cell::of(0);
  std::vector<Cell> outputs = prediction.probabilities;
  const bool number = prediction.kind == OutputKind::number;
  outputs.push_back(number ? prediction.number : prediction.position);
  for (Cell& output : outputs)
    output = build.as_variable(output, first_column, number ? Precision::full : Precision::single);
  for (const Cell check : context.checks) {
    outputs.push_back(build.as_variable(check, first_column, Precision::full));
    classifier.checked_inputs.push_back(build.column_of(check));
  }
  list_codes(build, outputs, classifier.inputs);
  classifier.program = schedule(build, std::move(outputs));
}

void describe_inputs(const Context& context, Classifier& classifier) {
  for (const Step& step : classifier.program.steps) {
    const auto* load = std::get_if<Load>(&step.action);
    if (load == nullptr) continue;
    const ColumnUse& use = context.columns[load->column];
    std::map<std::string, double> words;
    for (const double word : use.words) words.emplace(context.graph.words.word(word), word);
    InputColumn& input = classifier.inputs[load->column];
    input.read = true;
    input.imputed = use.imputed;
    input.has_other_categories = use.has_other_categories;
    input.vocabulary = Vocabulary(words);
    for (const auto& [text, word] : words) {
      if (use.categories.contains(word) && input.vocabulary.spells(text, word))
        input.categories.emplace_back(trimmed(text));
    }
    if (input.type == Type::text || !input.categories.empty()) continue;
    const std::set<double> thresholds(use.thresholds.begin(), use.thresholds.end());
    input.thresholds.assign(thresholds.begin(), thresholds.end());
  }
}

}  // namespace

Classifier interpret(Graph& graph, std::size_t budget, const OutputRequest& request) {
  const std::vector<const Node*> nodes = needed_nodes(graph);
  require_supported(nodes);
  Context context{graph, Builder(budget)};
  Classifier classifier;
  Tensors tensors = std::move(graph.weights);
  load_inputs(context, tensors, classifier.inputs);
  for (const Node* node : nodes) run_node(context, *node, tensors);

  std::vector<GraphOutput> outputs;
  for (const std::string& name : graph.outputs) outputs.push_back({name, tensor_named(tensors, name)});
  const Prediction prediction = read_prediction(context, std::move(outputs), request);
  classifier.class_count = prediction.probabilities.size();
  classifier.class_names = prediction.class_names;
  classifier.has_scores = prediction.has_scores;
  classifier.kind = prediction.kind;
  schedule_outputs(context, prediction, classifier);
  describe_inputs(context, classifier);
  return classifier;
}

}  // namespace rulegen::importer
