#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "rulegen/pipeline/settings.hpp"

namespace rulegen {

struct StudyDataset {
  std::string name;
  std::string place;  ///< Where the study file gives it, for messages.
  Settings settings;  ///< The base settings. Their `seed` gives the split, the network and the samples.
};

struct Configuration {
  enum class Kind { given, isolated, single_population };

  std::string name;
  std::string place;
  std::vector<Assignment> changes;
  Kind kind = Kind::given;

  bool baseline() const { return kind != Kind::given; }
};

/// One search. Runs are numbered from 0: by dataset, then configuration, then seed.
struct StudyRun {
  std::size_t number = 0;
  std::size_t dataset = 0;
  std::size_t configuration = 0;
  std::uint64_t seed = 0;
};

/// A study file, read and checked. It stands for every configuration on every dataset with every seed, and numbers
/// those runs so that the tasks of a job array can share them out without talking.
struct Study {
  std::string name;  ///< The file's, without its folder.
  std::vector<StudyDataset> datasets;
  std::vector<Configuration> configurations;  ///< The baselines come last.
  std::vector<std::uint64_t> seeds;

  std::size_t run_count() const { return datasets.size() * configurations.size() * seeds.size(); }
  StudyRun run(std::size_t number) const;
  /// The number of the run with the first seed. Those with the other seeds follow it.
  std::size_t first_run(std::size_t dataset, std::size_t configuration) const {
    return (dataset * configurations.size() + configuration) * seeds.size();
  }
  /// The dataset's settings as the configuration changes them.
  Settings settings(std::size_t dataset, std::size_t configuration) const;
};

/// Reads a study file and checks every configuration, without opening a table. `overrides` beat the file's base
/// settings, and one for `data.file` replaces its datasets. Throws InputError with the line.
Study read_study(const std::filesystem::path& file, const std::vector<Assignment>& overrides = {});

/// Keys and their values as text.
using SettingTexts = std::vector<std::pair<std::string, std::string>>;

/// All settings but the `run.` keys, which change no result, and always in one order.
SettingTexts setting_texts(Settings settings);

/// What a configuration changes, as "key: value, key: value".
std::string changes_text(const Study& study, std::size_t dataset, std::size_t configuration);

}  // namespace rulegen
