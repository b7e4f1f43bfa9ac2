#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

void check_explainable(const Subject& subject, const Settings& settings) {
  const std::vector<ClassId>& answers = subject.train.answers.classes;
  if (std::ranges::adjacent_find(answers, std::not_equal_to()) != answers.end()) return;
  const std::string& only = subject.classes[answers.front()];
  if (!subject.network) {
    throw InputError("{}: column '{}' is '{}' on every training row, so there is nothing to explain",
                     subject.train.table.source, settings.data.answers, only);
  }
  throw InputError(
      "{}: the network gives '{}' for every training row, so there is nothing to explain; check the target, and try "
      "`rulegen train` with other network. settings",
      subject.train.table.source, only);
}

Samples sample_subject(const Subject& subject, const Settings& settings, const std::function<void()>& between_batches) {
  check_explainable(subject, settings);
  AnsweredRows rows{subject.train.table, subject.train.answers,
                    subject.network ? subject.network->classes() : subject.classes};
  rows.one_hot = subject.layout.one_hot;
  rows.groups = subject.train.groups;
  if (subject.network) {
    rows.oracle = [&](const Table& queries) {
      if (between_batches) between_batches();
      return subject.network->answer(queries);
    };
  }
  return draw_samples(rows, settings.sample, settings.limits.exclude, settings.seed);
}

SearchInput search_input(const Subject& subject, const Samples& samples, const Settings& settings) {
  const bool can_probe = subject.trained && settings.training.inputs == NetworkInputs::attributes;
  return {samples.fit, can_probe ? subject.trained->layers : DenseLayers()};
}

Problem problem_of(const SearchInput& input, const Settings& settings) {
  if (input.layers.layers.empty()) return {input.fit, settings.limits};
  return {input.fit, settings.limits,
          [layers = input.layers](std::span<const float> attributes) { return layers.classify(attributes); }};
}

SearchResult search_rules(Transport& transport, const Problem& problem, const Settings& settings,
                          const Supervision& supervision) {
  return run_archipelago(transport, {problem, settings.search, settings.islands, settings.seed}, supervision);
}

}  // namespace rulegen
