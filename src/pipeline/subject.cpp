#include <algorithm>
#include <utility>

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {
namespace {

JudgedRows judged_by(const std::optional<Network>& network, Dataset data) {
  Answers answers = network ? network->answer(data.features) : Answers{std::move(data.answers), {}};
  return {std::move(data.features), std::move(answers), std::move(data.labels), std::move(data.groups)};
}

/// Renumbers the labels into the order of the network's outputs, which its answers and probabilities have.
void adopt_network_classes(Subject& subject) {
  const std::vector<std::string> label_names = std::exchange(subject.classes, subject.network->classes());
  std::vector<ClassId> renumbered;
  for (const std::string& name : label_names) {
    const auto found = std::ranges::find(subject.classes, name);
    renumbered.push_back(static_cast<ClassId>(found - subject.classes.begin()));
    if (found == subject.classes.end()) subject.classes.push_back(name);
  }
  for (ClassId& label : subject.train.labels) label = renumbered[label];
  if (!subject.test) return;
  for (ClassId& label : subject.test->labels) label = renumbered[label];
}

}  // namespace

Share JudgedRows::model_accuracy() const {
  Share right{0, std::min(labels.size(), answers.classes.size())};
  for (std::size_t row = 0; row < right.rows; ++row) right.hits += labels[row] == answers.classes[row] ? 1 : 0;
  return right;
}

std::optional<TrainedNetwork> train_on(const Inputs& inputs, const Settings& settings, const TrainingObserver& observer,
                                       const TrainingState* resume) {
  const Dataset& data = inputs.train;
  return train_network({data.features, data.labels, data.classes, data.groups, &data.layout}, settings.training,
                       settings.seed, observer, resume);
}

Subject answer_rows(Inputs inputs, std::optional<TrainedNetwork> trained, const Settings& settings) {
  Subject subject{.classes = inputs.train.classes,
                  .network = std::move(inputs.imported),
                  .trained = std::move(trained),
                  .layout = inputs.train.layout,
                  .checksums = inputs.checksums,
                  .warnings = std::move(inputs.warnings)};
  if (settings.trains()) {
    // Our own network answers through its file too, so the rules explain exactly what the user is given.
    subject.network = Network::from_bytes(subject.trained.value().onnx, "the trained network");
    subject.network->bind(inputs.train.features);
  }
  if (subject.network) subject.network->keep_spellings(subject.layout);
  subject.train = judged_by(subject.network, std::move(inputs.train));
  if (!settings.imported.file.empty()) {
    subject.network->settle_classes(settings.imported.classes, subject.train.answers.classes, subject.train.labels,
                                    subject.classes, subject.train.answers.probabilities);
  }
  if (inputs.test) subject.test = judged_by(subject.network, std::move(*inputs.test));
  if (subject.network) adopt_network_classes(subject);
  return subject;
}

Subject load_subject(const Settings& settings) {
  Inputs inputs = read_inputs(settings);
  std::optional<TrainedNetwork> trained = settings.trains() ? train_on(inputs, settings) : std::nullopt;
  return answer_rows(std::move(inputs), std::move(trained), settings);
}

}  // namespace rulegen
