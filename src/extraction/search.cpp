#include <algorithm>

#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/whole_groups.hpp"
#include "rulegen/extraction/stages.hpp"

namespace rulegen {

namespace {

/// What to do about a model that has one outcome for every row.
std::string advice_on_one_outcome(const Subject& subject) {
  const std::vector<double>& probabilities = subject.train.probabilities;
  if (!probabilities.empty() && std::ranges::min(probabilities) < std::ranges::max(probabilities)) {
    return fmt::format(
        ". Its probability of '{}' runs from {:.3g} to {:.3g}; give {} in that range",
        printable(subject.class_of_interest), std::ranges::min(probabilities), std::ranges::max(probabilities),
        subject.decision.bands.empty() ? "the cut-off that you act on as decision.threshold (--threshold),"
                                       : "decision.bands");
  }
  if (!subject.decision.bands.empty()) return "; check decision.bands";
  if (subject.trained) return "; check the target, and try `rulegen train` with other network. settings";
  return subject.model->has_probabilities() ? "; name a class in decision.class, and its cut-off in decision.threshold"
                                            : "";
}

}  // namespace

void check_explainable(const Subject& subject, const StageSettings& settings) {
  StageSettings settled = settings;
  settled.decision.number = subject.decision.number;
  check_combination(settled);

  const Outcomes& answers = subject.train.answers;
  if (std::ranges::adjacent_find(answers.classes, std::not_equal_to()) != answers.classes.end()) return;
  if (std::ranges::adjacent_find(answers.numbers, std::not_equal_to()) != answers.numbers.end()) return;
  const std::string only =
      subject.decision.number ? number_text(answers.numbers.front()) : subject.classes[answers.classes.front()];
  const std::string source =
      subject.model->answers_queries() ? "the " + subject.model->noun() : "column '" + settings.data.answers + "'";
  throw InputError("{}: {} gives '{}' for every training row, so there is nothing to explain{}",
                   subject.train.table.source, printable(source), printable(only), advice_on_one_outcome(subject));
}

Samples sample_subject(const Subject& subject, const StageSettings& settings,
                       const std::function<void()>& between_batches) {
  check_explainable(subject, settings);
  if (subject.samples) return *subject.samples;
  const std::vector<std::string> outcomes = subject.decision.outcomes(subject.model->classes());
  AnsweredRows rows{.table = subject.train.table,
                    .answers = subject.train.answers,
                    .classes = outcomes,
                    .one_hot = subject.layout.one_hot,
                    .groups = subject.train.groups,
                    .weights = subject.train.weights,
                    .thread_safe = subject.model->thread_safe(),
                    .keep_values = settings.limits.uses_scores(subject.decision.number)};
  for (const Column& column : rows.table.columns) rows.thresholds[column.name] = subject.model->thresholds(column.name);
  if (subject.model->answers_queries()) {
    rows.oracle = [&](const Table& queries) {
      if (between_batches) between_batches();
      return subject.outcomes_of(queries);
    };
  }
  return draw_samples(rows, settings.sample, with_whole_groups(settings.limits.exclude, rows.table, rows.one_hot),
                      settings.seed);
}

SearchInput search_input(const Subject& subject, const Samples& samples, const StageSettings& settings) {
  const bool can_probe = subject.trained && settings.training.inputs == NetworkInputs::attributes;
  return {samples.fit, can_probe ? subject.trained->layers : DenseLayers()};
}

Problem problem_of(const SearchInput& input, const StageSettings& settings) {
  if (input.layers.layers.empty()) return {input.fit, settings.limits};
  return {input.fit, settings.limits,
          [layers = input.layers](std::span<const float> attributes) { return layers.classify(attributes); }};
}

SearchResult search_rules(Transport& transport, const Problem& problem, const StageSettings& settings,
                          const Supervision& supervision) {
  return run_archipelago(transport, {problem, settings.search, settings.islands, settings.seed}, supervision);
}

}  // namespace rulegen
