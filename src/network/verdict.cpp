#include "verdict.hpp"

#include <algorithm>

#include "bounds.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::importer {
namespace {

bool are_probabilities(const Bounds& bounds, const Tensor& scores) {
  constexpr double rounding = 1e-4;
  return std::ranges::all_of(scores.cells(),
                             [&](Cell cell) { return bounds.of(cell).within(-rounding, 1 + rounding); });
}

auto named(const char* part) {
  return [part](const GraphOutput& output) { return lower_case(output.name).find(part) != std::string::npos; };
}

Tensor choose_scores(const Context& context, const Bounds& bounds, std::vector<GraphOutput> outputs) {
  std::erase_if(outputs, [](const GraphOutput& output) { return !is_real(output.tensor.type()); });
  if (outputs.size() == 1) return outputs[0].tensor;
  // A label alone, or a label with one output for each class.
  if (context.ranked && std::ranges::all_of(outputs, [](auto& output) { return output.tensor.size() == 1; })) {
    return *context.ranked;
  }
  const std::array<std::function<bool(const GraphOutput&)>, 3> signs{
      named("prob"), named("logit"),
      [&](const GraphOutput& output) { return are_probabilities(bounds, output.tensor); }};
  for (const auto& sign : signs) {
    if (std::ranges::count_if(outputs, sign) == 1) return std::ranges::find_if(outputs, sign)->tensor;
  }
  if (outputs.empty()) throw InputError("none of its outputs holds class scores");
  throw InputError("it has {} outputs that could be the class scores; name one of them 'probabilities' or 'logits'",
                   outputs.size());
}

/// One score speaks for the second of two classes.
Verdict from_one_score(Builder& build, Cell score, Interval size) {
  const bool probability = size.within(0, 1);
  const bool logarithm = !probability && size.high <= 0;
  const Cell second = probability ? score : build(logarithm ? Op::exp : Op::sigmoid, score);
  const Cell position = probability || logarithm ? build(Op::greater, second, 0.5) : build(Op::greater, score, 0);
  return {{build(Op::subtract, 1, second), second}, position, {}};
}

Verdict from_scores(Builder& build, const Bounds& bounds, const Tensor& scores) {
  if (scores.constant()) throw InputError("its outputs do not depend on its inputs");
  if (scores.size() > table_limits::classes || std::ranges::count(scores.shape(), 1) + 1 < std::ssize(scores.shape())) {
    throw InputError("its output for one row has the shape {}, not a score for each of at most {} classes",
                     shape_text(scores.shape()), table_limits::classes);
  }
  const Line line = scores.cells();
  const bool probabilities = are_probabilities(bounds, scores);
  if (line.size() == 1) return from_one_score(build, line[0], probabilities ? Interval{0, 1} : bounds.of(line[0]));
  // The softmax of log-probabilities is those probabilities, so they count as logits.
  return {probabilities ? std::vector(line.begin(), line.end()) : softmax(build, line),
          position_of_maximum(build, line),
          {}};
}

std::string class_name(const Context& context, Type type, double number) {
  return type == Type::text ? context.graph.words.word(number) : number_text(number);
}

/// The outputs that hold one integer, boolean or text for a row; first those that are called a label.
std::vector<GraphOutput> possible_labels(std::vector<GraphOutput> outputs) {
  std::erase_if(outputs, [](const GraphOutput& output) {
    return is_real(output.tensor.type()) || output.tensor.size() != 1 || output.tensor.constant();
  });
  std::stable_partition(outputs.begin(), outputs.end(), named("label"));
  return outputs;
}

/// Such a label may disagree with the scores, and does not tell which score is whose.
void refuse_choice_of_names(const Builder& builder, const GraphOutput& label) {
  const Step& step = builder.steps()[builder.step_of(label.tensor[0].variable())];
  const auto* op = std::get_if<Op>(&step.action);
  if (op == nullptr || *op != Op::select || !step.operands[1].constant() || !step.operands[2].constant()) return;
  throw InputError(
      "its output '{}' chooses between two names with Where. Export the class as 0 or 1, and give the names in "
      "network.classes",
      label.name);
}

/// The graph's own label decides, since it may not be the likeliest class; and it may come with the class names.
/// False when `label` is neither a position among all the classes nor looked up from one.
bool follow_label(const Context& context, const Bounds& bounds, const Tensor& label, Verdict& verdict) {
  const auto* names = context.builder.made_by<Lookup>(label[0]);
  if (names == nullptr && label.type() == Type::text) return false;
  const Cell position = names == nullptr ? label[0] : context.builder.first_operand(label[0]);
  const std::size_t count = verdict.probabilities.size();
  if (bounds.of(position).low != 0 || bounds.of(position).high != static_cast<double>(count - 1)) return false;
  verdict.position = position;
  if (names == nullptr) return true;
  verdict.class_names.clear();
  for (std::size_t index = 0; index < count; ++index) {
    const double name = (**names)(static_cast<double>(index));
    if (std::isnan(name)) throw InputError("it names only {} of its {} classes", index, count);
    verdict.class_names.push_back(class_name(context, label.type(), name));
  }
  return true;
}

}  // namespace

Verdict read_verdict(Context& context, const std::vector<GraphOutput>& outputs) {
  const Bounds bounds(context.builder);
  Verdict verdict = from_scores(context.builder, bounds, choose_scores(context, bounds, outputs));
  if (const auto& names = context.class_names) {
    for (const double name : names->numbers()) verdict.class_names.push_back(class_name(context, names->type(), name));
  }
  for (const GraphOutput& label : possible_labels(outputs)) {
    if (follow_label(context, bounds, label.tensor, verdict)) break;
    if (verdict.probabilities.size() == 2) refuse_choice_of_names(context.builder, label);
  }
  return verdict;
}

}  // namespace rulegen::importer
