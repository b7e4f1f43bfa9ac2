#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/config/assignments.hpp"

namespace YAML {
class Node;
}

namespace rulegen {

/// The map that a YAML file holds, which may be empty, without its `format` and `version`. Both may be left out; if
/// not, they must be `format` and at most `version`. Throws InputError with the line.
YAML::Node load_yaml_map(const std::filesystem::path& file, std::string_view format, int version);

/// "job.yaml, line 3".
std::string yaml_place(const std::filesystem::path& file, const YAML::Node& node);

/// A text, a list of texts or null, as the value of `key`.
Assignment yaml_assignment(const std::filesystem::path& file, const std::string& key, const YAML::Node& value);

/// The keys of a map of settings, nested or dotted. Refuses a key that is given twice.
std::vector<Assignment> yaml_assignments(const std::filesystem::path& file, const YAML::Node& map);

}  // namespace rulegen
