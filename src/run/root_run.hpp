#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "outputs.hpp"
#include "rulegen/core/stopwatch.hpp"
#include "rulegen/run/run.hpp"
#include "run_folder.hpp"

namespace rulegen {

/// What rank 0 does alone in a run. The pipeline's stages know nothing of files or stops; this class calls them, saves
/// each one's result in the checkpoint, skips a stage whose result is already there, and writes the result files.
class RootRun {
 public:
  /// Reads the settings and the input files, and claims the output folder.
  RootRun(const Job& job, const RunRequest& request, Goal goal);

  const Settings& settings() const { return settings_; }
  RunFolder& folder() { return folder_; }
  RunCheckpoint& checkpoint() { return folder_.checkpoint(); }

  /// How the run ended, when an earlier start has written all the results as now asked for.
  std::optional<RunOutcome> finished_outcome();

  /// These two return false after a stop, with the work so far saved.
  bool obtain_network();
  bool query_network();

  SearchInput prepare_search();
  RunResults assemble(const Problem& problem, const SearchResult& search);

  /// These two write the files, and return the text for the standard output.
  std::string write_network();
  RunOutcome write_results(const RunResults& results, const SearchResult& search);

 private:
  bool stop_early(std::string_view stage);
  void restore_subject(std::optional<TrainedNetwork> trained, AllAnswers saved);
  void save_network();
  std::vector<OutputFile> network_files() const;
  OutputFile config_file() const;
  void lap(const char* stage) { seconds_.emplace_back(stage, std::exchange(stopwatch_, {}).seconds()); }
  void say_ending(const SearchResult& search) const;

  Stopwatch stopwatch_;
  std::vector<std::pair<std::string, double>> seconds_;
  Goal goal_;
  Settings settings_;
  KeyValues ending_;  ///< The budget and choice of rule base as given; `assemble` may raise the budget in `settings_`.
  Inputs inputs_;     ///< Until they become the subject.
  RunFolder folder_;
  Subject subject_;
  Samples samples_;
};

}  // namespace rulegen
