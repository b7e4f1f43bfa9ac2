#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "rulegen/config/assignments.hpp"
#include "rulegen/config/job_options.hpp"
#include "rulegen/extraction/settings.hpp"

namespace rulegen {

/// Every setting. Start from `defaults<Settings>()` or `load_settings`; `table_of(settings)` reaches them by key.
struct Settings : StageSettings {
  // The `run.` keys, none of which changes the rules.
  std::string out;
  bool show_genes;
  JobOptions job;

  void declare(SettingTable& table);
  /// `run.out`, or the default folder.
  std::filesystem::path out_folder() const;
};

/// Where settings come from. Later ones win: the files in their order, then `options`, then `sets`.
struct SettingSources {
  std::vector<std::string> files;
  std::vector<Assignment> options;  ///< From --data, --seed and the like.
  std::vector<std::string> sets;    ///< Each is `key=value`.
};

/// The defaults with the sources applied. Throws InputError that names the place, the key and the cause.
Settings load_settings(const SettingSources& sources);

/// Throws InputError when no table is named, or settings do not go together. Opens no file.
void check_settings(const Settings& settings);

/// A sentence for each key that has another value than its default, and no effect under the other settings. Call
/// `check_settings` first.
std::map<std::string, std::string> ignored_settings(Settings settings);

/// A settings file that gives these settings from any folder, since its paths are absolute.
std::string config_yaml(Settings settings);

/// The same for other people's eyes: files are named without their folders.
std::string shareable_yaml(Settings settings);

}  // namespace rulegen
