#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>

#include "rulegen/run/result_files.hpp"
#include "rulegen/study/record.hpp"
#include "rulegen/training/training.hpp"
#include "running/manifest.hpp"

namespace rulegen {

namespace study_file {
inline constexpr const char* results = "results.csv";
inline constexpr const char* summary = "summary.csv";
inline constexpr const char* pairs = "pairs.csv";
inline constexpr const char* ranks = "ranks.csv";
inline constexpr const char* islands = "islands.csv";
inline constexpr const char* report = "report.html";
inline constexpr std::array all = {results, summary, pairs, ranks, islands, report};
}  // namespace study_file

/// What a study has done so far. Each run is a file of its own, so many processes and threads may use the folder at
/// once, and a study that is started again does only the runs that are missing.
class StudyFolder {
 public:
  /// Touches nothing.
  explicit StudyFolder(const Study& study);

  const std::filesystem::path& path() const { return path_; }
  ResultFiles result_files() const { return {path_, state_}; }

  /// The number of the subfolder that holds this study's runs. A study that replaces another gets the next, so that
  /// jobs of the old one that are still running cannot add to it. Throws InputError when the folder holds finished runs
  /// of another study, or files that this one would replace.
  std::uint32_t check() const;
  /// The same, and makes the folder this study's.
  std::uint32_t claim() const;
  /// Comes before the calls below.
  void use(std::uint32_t edition) { edition_ = edition; }

  bool begun_by_first_release(std::size_t dataset) const;
  /// The dataset's network. Of all the processes that ask, one trains it while the others wait.
  std::optional<TrainedNetwork> network(std::size_t dataset,
                                        const std::function<std::optional<TrainedNetwork>()>& train) const;

  /// A run whose record is damaged counts as missing.
  RunRecord load(const StudyRun& run) const;
  void save(const StudyRun& run, const RunRecord& record) const;

 private:
  std::uint32_t edition_for(const Manifest& wanted) const;
  std::filesystem::path edition_folder(std::uint32_t edition) const { return state_ / std::to_string(edition); }
  std::vector<std::string> datasets_with_work(std::uint32_t edition) const;
  std::string part_name(const StudyRun& run) const;

  const Study& study_;
  std::filesystem::path path_;
  std::filesystem::path state_;
  std::uint32_t edition_ = 0;
};

}  // namespace rulegen
