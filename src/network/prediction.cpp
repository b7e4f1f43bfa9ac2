#include "prediction.hpp"

#include <algorithm>
#include <numeric>

#include "label.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "scores.hpp"

namespace rulegen::importer {
namespace {

using Numbers = std::vector<double>;

Numbers positions_up_to(std::size_t count) {
  Numbers positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

Numbers distinct(Numbers numbers) {
  std::ranges::sort(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
  return numbers;
}

bool includes_all(const Numbers& list, const Numbers& wanted) {
  return std::ranges::all_of(wanted, [&](double value) { return std::ranges::count(list, value) > 0; });
}

Prediction from_number(const GraphOutput& output) {
  if (output.tensor.constant()) throw InputError("its outputs do not depend on its inputs");
  if (output.tensor.size() > 1) {
    throw InputError(
        "it predicts {0} numbers for each row, and rules explain one. Set network.pick to its position, from 1 to {0}",
        output.tensor.size());
  }
  return {.has_scores = false, .kind = OutputKind::number, .number = output.tensor[0]};
}

/// The output with this name, or else the number at this position among those of all real outputs.
GraphOutput picked(const std::vector<GraphOutput>& outputs, const std::string& pick) {
  if (const auto named = std::ranges::find(outputs, pick, &GraphOutput::name); named != outputs.end()) return *named;
  std::size_t position = 0;
  std::vector<std::string> names;
  for (const auto& [name, tensor] : outputs) {
    names.push_back(name);
    if (!is_real(tensor.type())) continue;
    for (const Cell cell : tensor.cells()) {
      if (std::to_string(++position) == pick) return {name, {tensor.type(), {1, 1}, {cell}}};
    }
  }
  throw InputError("network.pick: '{}' is neither one of its outputs ({}) nor a position from 1 to {}", pick,
                   joined(names), position);
}

/// Sorts the outputs into labels and scores, and pairs each value of the label with its probability.
class PredictionReader {
 public:
  PredictionReader(Context& context, const std::vector<GraphOutput>& outputs, NetworkOutput asked)
      : context_(context), build_(context.builder), bounds_(build_), asked_(asked) {
    for (const GraphOutput& output : outputs) (holds_labels(output) ? labels_ : scores_).push_back(output);
    std::erase_if(labels_, [](const GraphOutput& output) { return output.tensor.constant(); });
    const auto other = [](const GraphOutput& output) { return !is_named(output, "label"); };
    if (!std::ranges::all_of(labels_, other)) std::erase_if(labels_, other);
  }

  Prediction read() {
    if (labels_.empty()) return without_label();
    if (scores_.empty() && labels_.size() > 1) {
      throw InputError("it has {} outputs that could be the class; name only one of them 'label'", labels_.size());
    }
    for (const GraphOutput& output : labels_) {
      if (auto prediction = following(output)) return std::move(*prediction);
    }
    // A rounded regressor.
    const GraphOutput& first = labels_[0];
    const bool whole = first.tensor.type() == Type::integer && first.tensor.size() == 1 && !is_named(first, "label");
    if (whole && scores_.empty() && asked_ != NetworkOutput::classes) return from_number(first);
    refuse(first);
  }

 private:
  /// Some exporters give the class as a real number.
  bool holds_labels(const GraphOutput& output) {
    const Tensor& tensor = output.tensor;
    if (!is_real(tensor.type())) return true;
    if (tensor.size() != 1 || tensor.constant()) return false;
    const auto label = trace_label(build_, bounds_, tensor[0]);
    return label && std::ranges::all_of(label->values, [](double value) { return value == std::trunc(value); });
  }

  Prediction without_label() {
    const GraphOutput scores = choose_scores(bounds_, scores_);
    const auto& names = context_.class_names;
    const OutputKind kind = names ? OutputKind::classes : kind_of_scores(context_, bounds_, scores, asked_);
    if (kind == OutputKind::number) return from_number(scores);
    Prediction prediction = from_scores(build_, bounds_, scores.tensor);
    prediction.kind = kind;
    if (names) prediction.class_names = texts_of(names->numbers(), names->type());
    return prediction;
  }

  std::optional<Prediction> following(const GraphOutput& output) {
    const auto label = output.tensor.size() == 1 ? trace_label(build_, bounds_, output.tensor[0]) : std::nullopt;
    if (!label) return std::nullopt;
    const auto unnamed = std::ranges::count_if(label->values, [](double value) { return std::isnan(value); });
    if (unnamed > 0) {
      throw InputError("it names only {} of its {} classes", label->values.size() - unnamed, label->values.size());
    }
    if (const auto scores = scores_beside(*label)) {
      Prediction prediction = from_scores(build_, bounds_, *scores);
      if (const auto order = order_of_classes(*label, output.tensor.type(), *scores, prediction.probabilities)) {
        decide_by(*label, output.tensor, *order, prediction);
        return prediction;
      }
      if (!is_named(output, "label")) return std::nullopt;
    }
    return from_label_alone(*label, output.tensor);
  }

  /// The outputs' scores, or those that the label was chosen from where the outputs have none that rank the classes.
  std::optional<Tensor> scores_beside(const Label& label) {
    const auto ranking = context_.rankings.find(label.choice.variable());
    if (ranking == context_.rankings.end()) {
      return scores_.empty() ? std::nullopt : std::optional(choose_scores(bounds_, scores_).tensor);
    }
    const Tensor& ranked = ranking->second;
    // A lone number beside the label may be the second class's score, but also the winner's.
    const bool single = std::ranges::all_of(scores_, [](auto& output) { return output.tensor.size() == 1; });
    const bool second =
        scores_.size() == 1 && single && ranked.size() == 2 && !build_.is_result_of(Op::maximum, scores_[0].tensor[0]);
    if (single && !second) return ranked;
    const Tensor scores = choose_scores(bounds_, scores_).tensor;
    if (scores.size() != ranked.size() || are_probabilities(bounds_, scores)) return scores;
    // One-vs-rest divides margins by their sum, which may be negative; and the least of some distances wins.
    const bool reordered =
        (build_.is_result_of(Op::divide, scores[0]) && direction(build_, bounds_, ranked[0], scores[0]) <= 0) ||
        direction(build_, bounds_, scores[0], ranked[0]) < 0;
    return reordered ? ranked : scores;
  }

  /// The label that goes with each probability, if the graph shows that.
  std::optional<Numbers> order_of_classes(const Label& label, Type type, const Tensor& scores, Line probabilities) {
    const std::size_t count = probabilities.size();
    if (const auto& names = context_.class_names; names && (names->type() == Type::text) == (type == Type::text)) {
      if (names->size() == count && includes_all(names->numbers(), label.values)) return names->numbers();
    }
    if (label.values.size() == count && distinct(label.values).size() == count) {
      const int rising = context_.rankings.contains(label.choice.variable()) ? 1
                         : count == 2 ? direction_with_second(label.choice, scores, probabilities)
                                      : 0;
      if (rising > 0) return label.values;
      if (rising < 0) return Numbers(label.values.rbegin(), label.values.rend());
    }
    const Numbers positions = positions_up_to(count);
    return type != Type::text && distinct(label.values) == positions ? std::optional(positions) : std::nullopt;
  }

  /// Whether a choice between two outcomes rises (1) or falls (-1) with the second class's probability.
  int direction_with_second(Cell choice, const Tensor& scores, Line probabilities) {
    if (const int rising = joint_direction(build_, bounds_, choice, probabilities[1])) return rising;
    if (scores.size() == 1) return 0;
    if (const int rising = joint_direction(build_, bounds_, choice, scores[1])) return rising;
    if (const int falling = joint_direction(build_, bounds_, choice, scores[0])) return -falling;
    if (!build_.is_result_of(Op::greater, choice) && !build_.is_result_of(Op::greater_equal, choice)) return 0;
    const std::vector<Cell>& compared = build_.step_that_makes(choice).operands;
    return compared == std::vector{scores[1], scores[0]} ? 1 : compared == std::vector{scores[0], scores[1]} ? -1 : 0;
  }

  Prediction from_label_alone(const Label& label, const Tensor& output) {
    const Numbers order = distinct(label.values);
    if (order.size() < 2) throw InputError("its label does not depend on its inputs");
    Prediction prediction{.has_scores = false};
    decide_by(label, output, order, prediction);
    for (const double position : positions_up_to(order.size())) {
      prediction.probabilities.push_back(build_.indicator(prediction.position, {position, 0, 1}, Precision::single));
    }
    return prediction;
  }

  /// Sets the position and the names. `order` has the label for each position.
  void decide_by(const Label& label, const Tensor& output, const Numbers& order, Prediction& prediction) {
    NumberMap::Cases cases;
    for (const double value : label.values) {
      cases.emplace_back(label.first_outcome + static_cast<double>(cases.size()),
                         std::ranges::find(order, value) - order.begin());
    }
    const auto positions = std::make_shared<const NumberMap>(std::move(cases), no_number);
    const bool as_it_is = label.first_outcome == 0 && label.values == order;
    prediction.position = as_it_is ? label.choice : build_.lookup(label.choice, positions, Precision::single);

    const bool bare_positions = output.type() != Type::text && order == positions_up_to(order.size()) &&
                                build_.made_by<Lookup>(output[0]) == nullptr;
    if (!bare_positions) {
      prediction.class_names = texts_of(order, output.type());
    } else if (const auto& names = context_.class_names; names && prediction.has_scores) {
      prediction.class_names = texts_of(names->numbers(), names->type());
    }
  }

  std::vector<std::string> texts_of(const Numbers& names, Type type) const {
    std::vector<std::string> texts;
    for (const double name : names) {
      texts.push_back(type == Type::text ? context_.graph.words.word(name) : number_text(name));
    }
    return texts;
  }

  [[noreturn]] void refuse(const GraphOutput& output) const {
    if (output.tensor.size() > 1) refuse_multi_label(output.name, output.tensor.size());
    throw InputError(
        "its output '{}' may be the class, but rulegen cannot follow how it is chosen. Export the model without that "
        "output to explain the likeliest class, or add its predictions to the table and name that column in "
        "data.answers",
        output.name);
  }

  Context& context_;
  Builder& build_;
  Bounds bounds_;
  NetworkOutput asked_;
  std::vector<GraphOutput> labels_;  ///< Only those that are called a label, if any is.
  std::vector<GraphOutput> scores_;
};

}  // namespace

Prediction read_prediction(Context& context, std::vector<GraphOutput> outputs, const OutputRequest& request) {
  if (!request.pick.empty()) {
    outputs = {picked(outputs, request.pick)};
    context.class_names.reset();
  }
  const bool lone = outputs.size() == 1 && outputs[0].tensor.size() == 1 && outputs[0].tensor.type() != Type::text;
  if (lone && request.output == NetworkOutput::number) return from_number(outputs[0]);
  return PredictionReader(context, outputs, request.output).read();
}

}  // namespace rulegen::importer
