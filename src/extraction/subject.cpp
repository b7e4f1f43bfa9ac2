#include <algorithm>
#include <utility>

#include "rulegen/core/display.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/extraction/onnx_model.hpp"
#include "rulegen/extraction/stages.hpp"
#include "rulegen/model/settle_decision.hpp"

namespace rulegen {
namespace {

/// For each label, its position among the subject's classes, to which it adds those that are no outcome. Empty when
/// labels and outcomes are of different kinds, as are good or bad and three bands of risk.
std::vector<ClassId> place_labels(Subject& subject, const Dataset& data) {
  const Decision& decision = subject.decision;
  const auto outcome_of = [&](const std::string& label) {
    const auto paired = decision.outcome_of_label.find(label);
    return paired != decision.outcome_of_label.end() ? paired->second : label;
  };
  const auto is_outcome = [&](ClassId label) {
    return std::ranges::count(subject.classes, outcome_of(data.classes[label])) > 0;
  };
  if (std::ranges::none_of(data.labels, is_outcome)) return {};
  std::vector<ClassId> places;
  for (const std::string& label : data.classes) {
    const auto found = std::ranges::find(subject.classes, outcome_of(label));
    places.push_back(static_cast<ClassId>(found - subject.classes.begin()));
    if (found == subject.classes.end()) subject.classes.push_back(label);
  }
  return places;
}

std::string class_of_interest(const Subject& subject, const Answers& answers) {
  const std::vector<std::string>& classes = subject.model->classes();
  if (!subject.decision.class_name.empty() || classes.size() != 2) return subject.decision.class_name;
  return classes[2 * std::ranges::count(answers.classes, 0) < std::ssize(answers.classes) ? 0 : 1];
}

JudgedRows judged(const Subject& subject, Dataset data, const Answers& answers, std::span<const ClassId> label_places) {
  const Model& model = *subject.model;
  JudgedRows rows{std::move(data.features),
                  subject.decision.decide(answers, model.classes()),
                  {},
                  std::move(data.groups),
                  std::move(data.weights)};
  rows.label_numbers = std::move(data.label_numbers);
  if (!label_places.empty()) {
    for (const ClassId label : data.labels) rows.labels.push_back(label_places[label]);
  }
  if (subject.class_of_interest.empty()) return rows;
  if (model.has_probabilities())
    rows.probabilities = Decision{subject.class_of_interest}.values(answers, model.classes());
  std::optional<ClassId> label = match_class(subject.class_of_interest, data.classes);
  for (const auto& [name, outcome] : subject.decision.outcome_of_label) {
    if (outcome == subject.class_of_interest) label = match_class(name, data.classes);
  }
  for (std::size_t row = 0; label && row < data.labels.size(); ++row)
    rows.of_interest.push_back(data.labels[row] == *label);
  return rows;
}

void say_decision(const Decision& decision) {
  if (!decision.text().empty()) say("The rules explain this decision: {}", printable(decision.text()));
  for (const auto& [label, outcome] : decision.outcome_of_label)
    say("The answer '{}' counts as right for the label '{}'", printable(outcome), printable(label));
}

}  // namespace

std::optional<TrainedNetwork> train_on(const Inputs& inputs, const StageSettings& settings,
                                       const TrainingObserver& observer, const TrainingState* resume) {
  const Dataset& data = inputs.train;
  return train_network(
      {data.features, data.labels, data.classes, data.groups, &data.layout, data.weights, data.label_numbers},
      settings.training, settings.seed, observer, resume);
}

Subject answer_rows(Inputs inputs, std::optional<TrainedNetwork> trained, const StageSettings& settings) {
  if (inputs.prepared) {
    Subject subject = *inputs.prepared;
    subject.train.table = std::move(inputs.train.features);
    return subject;
  }
  if (!inputs.model) {
    // Our own network answers through its file too, so the rules explain exactly what the user is given.
    Network network = Network::from_bytes(trained.value().onnx, "the trained network");
    network.bind(inputs.train.features);
    inputs.model = std::make_shared<OnnxModel>(std::move(network), "", settings.imported);
  }
  const Answers answers = inputs.model->first_answers(inputs.train);
  Decision asked = settings.decision;
  asked.number = settings.imported.output == NetworkOutput::number;
  // The probe asks the network for its likeliest class.
  if (settings.search.fitness == FitnessKind::probe) asked.automatic = false;
  Decision decision = settle_decision(asked, {*inputs.model, answers, inputs.train, trained.has_value()});
  Subject subject{.model = inputs.model,
                  .decision = std::move(decision),
                  .trained = std::move(trained),
                  .layout = inputs.train.layout,
                  .checksums = inputs.checksums,
                  .warnings = std::move(inputs.warnings)};
  say_decision(subject.decision);
  subject.classes = subject.decision.outcomes(subject.model->classes());
  subject.class_of_interest = class_of_interest(subject, answers);
  const std::vector<ClassId> places = place_labels(subject, inputs.train);
  subject.train = judged(subject, std::move(inputs.train), answers, places);
  if (inputs.test) {
    const Answers test_answers = subject.model->answer_rows(*inputs.test);
    subject.test = judged(subject, std::move(*inputs.test), test_answers, places);
  }
  return subject;
}

Subject subject_of(Inputs inputs, const StageSettings& settings) {
  std::optional<TrainedNetwork> trained = inputs.model ? std::nullopt : train_on(inputs, settings);
  return answer_rows(std::move(inputs), std::move(trained), settings);
}

}  // namespace rulegen
