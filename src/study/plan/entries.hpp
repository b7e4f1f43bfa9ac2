#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rulegen/config/yaml_file.hpp"
#include "rulegen/study/study.hpp"

namespace rulegen {

/// An item of `datasets` or `configurations`.
struct StudyEntry {
  std::string name;  ///< May be empty.
  std::string place;
  std::vector<Assignment> settings;
};

/// From a list of maps that may each have a `name`, or from a map of names. Settings may stand under `set`.
std::vector<StudyEntry> read_entries(const std::filesystem::path& file, const YAML::Node& node, std::size_t most);

/// Each of the study's named configurations at each point of its grid, and then the baselines if wanted.
std::vector<Configuration> read_configurations(const std::filesystem::path& file, const YAML::Node& study,
                                               bool baselines);

}  // namespace rulegen
