#include <algorithm>

#include "operators.hpp"
#include "rulegen/core/error.hpp"

namespace rulegen::importer {
namespace {

/// The inputs times each row of the attribute `coefficients`, plus its intercept.
std::vector<Cell> linear_scores(const Call& call) {
  const Tensor inputs = cast(call.build, call.input(), Type::float32);
  const std::int64_t width = std::max<std::int64_t>(std::ssize(inputs.cells()), 1);
  const Tensor& weights = call.attribute({"coefficients"});
  const std::int64_t units = std::max<std::int64_t>(std::ssize(weights.cells()) / width, 1);
  const std::vector<double> by_unit = weights.reshaped({units, width}).numbers();
  const auto weight = [&](std::size_t input, std::size_t unit) { return by_unit[unit * width + input]; };
  Tensor scores(Type::float32, {units}, call.build.dense(inputs.cells(), units, weight, Precision::single));
  if (const Tensor* biases = call.find("intercepts")) scores = combined(call.build, Op::add, scores, *biases);
  if (scores.size() == 0) throw InputError("it has no intercepts");
  return {scores.cells().begin(), scores.cells().end()};
}

Results linear_classifier(const Call& call) {
  std::vector<Cell> scores = linear_scores(call);
  if (scores.size() == 1) scores = {call.build(Op::multiply, scores[0], -1), scores[0]};
  return label_and_scores(call, position_of_maximum(call.build, scores), post_transformed(call, scores));
}

Results linear_regressor(const Call& call) {
  call.context.has_regressor = true;
  const std::vector<Cell> values = post_transformed(call, linear_scores(call));
  return {{Type::float32, {1, std::ssize(values)}, values}};
}

}  // namespace

std::vector<Cell> post_transformed(const Call& call, std::vector<Cell> scores) {
  constexpr std::array<std::string_view, 5> names{"NONE", "SOFTMAX", "LOGISTIC", "SOFTMAX_ZERO", "PROBIT"};
  const std::string transform = call.choice("post_transform", names, "NONE");
  if (transform == "SOFTMAX") return scores.size() == 1 ? scores : softmax(call.build, scores);
  if (transform == "LOGISTIC") {
    for (Cell& score : scores) score = call.build(Op::sigmoid, score);
  } else if (transform != "NONE") {
    throw InputError("its post_transform {} is not supported", transform);
  }
  return scores;
}

Results label_and_scores(const Call& call, Cell position, std::vector<Cell> scores) {
  const Shape shape{1, std::ssize(scores)};
  const Tensor& names = call.attribute({"classlabels_strings", "classlabels_ints", "classlabels_int64s"});
  const Tensor chosen(Type::integer, {1}, {call.context.ranks(position, scores)});
  return {gathered(call.context, names.reshaped({shape[1]}), chosen, 0), {Type::float32, shape, std::move(scores)}};
}

void add_model_operators(OperatorTable& table) {
  table["LinearClassifier"] = linear_classifier;
  table["LinearRegressor"] = linear_regressor;
}

}  // namespace rulegen::importer
