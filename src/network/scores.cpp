#include "scores.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::importer {
namespace {

bool all_made_by(const Builder& builder, Line line, Op op) {
  return std::ranges::all_of(line, [&](Cell cell) { return builder.is_result_of(op, cell); });
}

/// One score speaks for the second of two classes.
Prediction from_one_score(Builder& build, Cell score, Interval size) {
  const bool probability = size.within(0, 1);
  const bool logarithm = !probability && size.high <= 0;
  const Cell second = probability ? score : build(logarithm ? Op::exp : Op::sigmoid, score);
  const Cell position = probability || logarithm ? build(Op::greater, second, 0.5) : build(Op::greater, score, 0);
  return {{build(Op::subtract, 1, second), second}, position, {}};
}

std::vector<Cell> shares_of_total(Builder& build, Line line) {
  Cell total = 0;
  for (const Cell cell : line) total = build(Op::add, total, cell);
  std::vector<Cell> shares;
  for (const Cell cell : line) shares.push_back(build(Op::divide, cell, total));
  return shares;
}

}  // namespace

bool is_named(const GraphOutput& output, std::string_view part) {
  return lower_case(output.name).find(part) != std::string::npos;
}

bool are_probabilities(const Bounds& bounds, const Tensor& scores) {
  constexpr double rounding = 1e-4;
  return std::ranges::all_of(scores.cells(),
                             [&](Cell cell) { return bounds.of(cell).within(-rounding, 1 + rounding); });
}

GraphOutput choose_scores(const Bounds& bounds, const std::vector<GraphOutput>& outputs) {
  if (outputs.size() == 1) return outputs[0];
  const std::array<std::function<bool(const GraphOutput&)>, 3> signs{
      [](const GraphOutput& output) { return is_named(output, "prob"); },
      [](const GraphOutput& output) { return is_named(output, "logit"); },
      [&](const GraphOutput& output) { return are_probabilities(bounds, output.tensor); }};
  for (const auto& sign : signs) {
    if (std::ranges::count_if(outputs, sign) == 1) return *std::ranges::find_if(outputs, sign);
  }
  if (outputs.empty()) throw InputError("none of its outputs holds a class or class scores");
  std::vector<std::string> names(outputs.size());
  std::ranges::transform(outputs, names.begin(), &GraphOutput::name);
  throw InputError("it has {} outputs that could be the class scores or the number; choose one with network.pick: {}",
                   outputs.size(), joined(names));
}

Prediction from_scores(Builder& build, const Bounds& bounds, const Tensor& scores) {
  if (scores.constant()) throw InputError("its outputs do not depend on its inputs");
  if (scores.size() > table_limits::classes || std::ranges::count(scores.shape(), 1) + 1 < std::ssize(scores.shape())) {
    throw InputError("its output for one row has the shape {}, not a score for each of at most {} classes",
                     shape_text(scores.shape()), table_limits::classes);
  }
  const Line line = scores.cells();
  const bool probabilities = are_probabilities(bounds, scores);
  if (line.size() == 1) return from_one_score(build, line[0], probabilities ? Interval{0, 1} : bounds.of(line[0]));
  const Cell position = position_of_maximum(build, line);
  if (probabilities) return {{line.begin(), line.end()}, position, {}};
  // Naive Bayes ends on the exponentials of log-probabilities, whose bounds do not show that they sum to 1.
  if (all_made_by(build, line, Op::exp)) return {shares_of_total(build, line), position, {}};
  // The softmax of log-probabilities is those probabilities, so they count as logits.
  return {softmax(build, line), position, {}};
}

OutputKind kind_of_scores(const Context& context, const Bounds& bounds, const GraphOutput& scores,
                          NetworkOutput asked) {
  const Line line = scores.tensor.cells();
  if (asked == NetworkOutput::classes || line.empty()) return OutputKind::classes;
  if (asked == NetworkOutput::number && line.size() == 1) return OutputKind::number;
  const bool sigmoids = all_made_by(context.builder, line, Op::sigmoid);
  if (sigmoids) return line.size() == 1 ? OutputKind::classes : OutputKind::classes_or_multi_label;
  if (is_named(scores, "prob") || is_named(scores, "logit")) return OutputKind::classes;
  const bool probabilities = are_probabilities(bounds, scores.tensor);
  const bool softmax = context.builder.made_by<LineOp>(line[0]) != nullptr;
  // skl2onnx gives every classifier a label.
  if ((context.has_regressor || context.graph.producer == "skl2onnx") && !softmax) return OutputKind::number;
  if (asked == NetworkOutput::number && !softmax && !probabilities) return OutputKind::logits_or_numbers;
  // A tree that predicts a share has leaves from 0 to 1 too.
  if (line.size() > 1 || (probabilities && (softmax || !context.has_trees))) return OutputKind::classes;
  const bool log_probability = context.builder.is_result_of(Op::log, line[0]) && bounds.of(line[0]).high <= 0;
  return log_probability ? OutputKind::classes : OutputKind::logit_or_number;
}

}  // namespace rulegen::importer
