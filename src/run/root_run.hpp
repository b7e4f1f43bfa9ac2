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

/// Rank 0's share of a run: the stages that it does alone, each taken from the checkpoint when it is there.
class RootRun {
 public:
  /// Reads the settings and the input files, and claims the output folder.
  RootRun(const Job& job, const RunRequest& request, Goal goal);

  const Settings& settings() const { return settings_; }
  CheckpointStore& checkpoint() { return folder_.checkpoint(); }

  /// The text of the results, when an earlier start has written them all as now asked for. Throws InputError when new
  /// ones would replace a rules.json that its user has edited.
  std::optional<std::string> finished_results();

  /// These two return false after a stop, with the work so far saved.
  bool obtain_network();
  bool query_network();

  SearchInput prepare_search();
  RunResults assemble(const Problem& problem, const SearchResult& search);

  /// These two write the files, and return the text for the standard output.
  std::string write_network();
  std::string write_results(const RunResults& results, const SearchResult& search);

 private:
  bool stop_early(std::string_view stage);
  void save_network();
  std::vector<OutputFile> network_files() const;
  OutputFile config_file() const;
  void lap(const char* stage) { seconds_.emplace_back(stage, std::exchange(stopwatch_, {}).seconds()); }
  void say_ending(const SearchResult& search) const;

  Stopwatch stopwatch_;
  std::vector<std::pair<std::string, double>> seconds_;
  Settings settings_;
  KeyValues ending_;  ///< As asked for. `settings_` gets the budget that the search has really had.
  std::optional<std::string> own_config_;
  Inputs inputs_;  ///< Until they become the subject.
  RunFolder folder_;
  Subject subject_;
  Samples samples_;
};

}  // namespace rulegen
