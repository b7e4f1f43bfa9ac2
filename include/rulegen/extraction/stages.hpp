#pragma once

#include <functional>
#include <optional>

#include "rulegen/extraction/settings.hpp"
#include "rulegen/extraction/subject.hpp"
#include "rulegen/islands/archipelago.hpp"
#include "rulegen/report/results.hpp"

/// The stages of a run, in their order. They need no file, no MPI and no YAML, report through core/log.hpp and throw
/// InputError. Each draws from the `seed` of the settings that it is given, so later stages can vary it on one split
/// and network.
namespace rulegen {

/// Tells the user how a table was read.
void say_read(const Dataset& data);

/// Holds rows of `all` out, unless `test` is given. Without `model`, it is the column of `data.answers`, or is left to
/// train.
Inputs inputs_of(Dataset all, std::optional<Dataset> test, std::shared_ptr<Model> model, const StageSettings& settings);

/// Stage 1, when the inputs have no model. Empty only when the observer interrupted it.
std::optional<TrainedNetwork> train_on(const Inputs& inputs, const StageSettings& settings,
                                       const TrainingObserver& observer = {}, const TrainingState* resume = nullptr);

/// Puts the rows to the model: to `trained`, which is needed when the inputs have no model, or else to the one given.
Subject answer_rows(Inputs inputs, std::optional<TrainedNetwork> trained, const StageSettings& settings);

/// Throws InputError when the model gives one class for every training row. `sample_subject` starts with this.
void check_explainable(const Subject& subject, const StageSettings& settings);

/// What the search and the choice among its results see. Uses `seed`, the `sample.` keys and `rules.exclude`, so
/// searches that agree on those can share it. `between_batches` may throw, to leave early.
Samples sample_subject(const Subject& subject, const StageSettings& settings,
                       const std::function<void()>& between_batches = {});

/// All that a rank needs for the search.
struct SearchInput {
  Sample fit;
  DenseLayers layers;  ///< For the probe fitness; none unless the network was trained on the paper's attributes.

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& fit& layers;
  }
};

SearchInput search_input(const Subject& subject, const Samples& samples, const StageSettings& settings);

/// The bit columns, which searches with the same samples and `rules.` keys can share. It outlives `input`.
Problem problem_of(const SearchInput& input, const StageSettings& settings);

/// Stage 2, on every rank of `transport`; a LocalTransport keeps it in this process.
SearchResult search_rules(Transport& transport, const Problem& problem, const StageSettings& settings,
                          const Supervision& supervision = {});

/// Stages 3 and 4, on rank 0: simplifies the search's front, chooses the rule base and scores all of it.
RunResults assemble_rules(const Subject& subject, const Samples& samples, const Problem& problem,
                          const SearchResult& search, const StageSettings& settings);

/// The stages up to `answer_rows`, without interruption.
Subject subject_of(Inputs inputs, const StageSettings& settings);

/// The stages after those, in this process, on `thread_count()` threads.
RunResults extract_rules(const Subject& subject, StageSettings settings, const Supervision& supervision = {});

}  // namespace rulegen
