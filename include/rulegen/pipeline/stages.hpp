#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/islands/archipelago.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/pipeline/settings.hpp"
#include "rulegen/report/results.hpp"
#include "rulegen/training/training.hpp"

/// The stages of a run, in their order. They write no file, report through core/log.hpp and throw InputError.
/// Each draws from the `seed` of the settings that it is given, so later stages can vary it on one split and network.
namespace rulegen {

/// What the input files hold, whatever their names.
struct Checksums {
  std::uint32_t data = 0;
  std::optional<std::uint32_t> test;
  std::optional<std::uint32_t> network;
};

struct Inputs {
  Dataset train;
  std::optional<Dataset> test;      ///< None when nothing is held out.
  std::optional<Network> imported;  ///< From `network.file`, bound to the table's columns.
  Checksums checksums;
  std::vector<std::string> warnings;  ///< Of rows that no figure counts.
};

/// Reads the files and splits the rows. Uses `seed`, the `data.` keys and `network.file`.
Inputs read_inputs(const Settings& settings);

/// Stage 1, when `settings.trains()`. Empty only when the observer interrupted it.
std::optional<TrainedNetwork> train_on(const Inputs& inputs, const Settings& settings,
                                       const TrainingObserver& observer = {}, const TrainingState* resume = nullptr);

/// Rows with the model's answers. Answers and labels are positions in `Subject::classes`.
struct JudgedRows {
  Table table;
  Answers answers;
  std::vector<ClassId> labels;       ///< Empty when the table has no label column.
  std::vector<std::int32_t> groups;  ///< As in `Dataset`.

  /// The share of the rows on which the model gives the label.
  Share model_accuracy() const;
};

/// The model that the rules are to explain, and what it says about the rows.
struct Subject {
  JudgedRows train;
  std::optional<JudgedRows> test;
  std::vector<std::string> classes;       ///< The model's, then the labels that it never gives.
  std::optional<Network> network;         ///< None with `data.answers`.
  std::optional<TrainedNetwork> trained;  ///< When the network is our own.
  Layout layout;
  Checksums checksums;
  std::vector<std::string> warnings;  ///< As in `Inputs`.
};

/// Puts the rows to the model: to `trained`, which is needed when `settings.trains()`, or else to the one given.
Subject answer_rows(Inputs inputs, std::optional<TrainedNetwork> trained, const Settings& settings);

/// Throws InputError when the model gives one class for every training row. `sample_subject` starts with this.
void check_explainable(const Subject& subject, const Settings& settings);

/// What the search and the choice among its results see. Uses `seed`, the `sample.` keys and `rules.exclude`, so
/// searches that agree on those can share it. `between_batches` may throw, to leave early.
Samples sample_subject(const Subject& subject, const Settings& settings,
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

SearchInput search_input(const Subject& subject, const Samples& samples, const Settings& settings);

/// The bit columns, which searches with the same samples and `rules.` keys can share. It outlives `input`.
Problem problem_of(const SearchInput& input, const Settings& settings);

/// Stage 2, on every rank of `transport`; a LocalTransport keeps it in this process.
SearchResult search_rules(Transport& transport, const Problem& problem, const Settings& settings,
                          const Supervision& supervision = {});

/// Stages 3 and 4, on rank 0: simplifies the search's front, chooses the rule base and scores all of it.
RunResults assemble_rules(const Subject& subject, const Samples& samples, const Problem& problem,
                          const SearchResult& search, const Settings& settings);

/// The stages up to `answer_rows`, without interruption.
Subject load_subject(const Settings& settings);

/// All the stages in this process, on `thread_count()` threads. The rules are those that `rulegen run` finds.
RunResults extract_rules(Settings settings);

}  // namespace rulegen
