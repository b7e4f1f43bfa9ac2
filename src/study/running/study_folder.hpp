#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>

#include "rulegen/network/training.hpp"
#include "rulegen/study/record.hpp"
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

/// What a study has done so far. Many processes and threads may use it at once, each for its own runs.
class StudyFolder {
 public:
  /// Touches nothing.
  explicit StudyFolder(const Study& study);

  const std::filesystem::path& path() const { return path_; }

  /// Throws InputError when the folder holds another study's runs, or files that this one would replace.
  void check() const;
  /// Checks, then makes the folder this study's.
  void claim() const;

  /// The dataset's network. Of all the processes that ask, one trains it while the others wait.
  std::optional<TrainedNetwork> network(std::size_t dataset,
                                        const std::function<std::optional<TrainedNetwork>()>& train) const;

  /// A run whose record is damaged counts as missing.
  RunRecord load(const StudyRun& run) const;
  void save(const StudyRun& run, const RunRecord& record) const;

 private:
  /// Whether what is stored can be kept.
  bool continues(const Manifest& wanted) const;
  std::string part_name(const StudyRun& run) const;

  const Study& study_;
  std::filesystem::path path_;
  std::filesystem::path state_;
};

}  // namespace rulegen
