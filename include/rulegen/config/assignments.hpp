#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rulegen/core/settings.hpp"

namespace rulegen {

/// A value for a setting as the user wrote it, in a file or on the command line.
struct Assignment {
  enum class Form {
    exact,  ///< Quoted text, or a list.
    bare,   ///< Unquoted text, which a list setting splits at its commas.
    blank,  ///< YAML's null: the default, or a section with nothing in it.
  };

  std::string key;
  SettingValue value;
  Form form = Form::exact;
  std::string place;             ///< Starts each message, as in "job.yaml, line 3". May be empty.
  std::filesystem::path folder;  ///< What a path is relative to; empty for the working folder.
};

/// From `key=value`, as --set takes it. A list is `a,b` or `[a, b]`, with quotes round an item that holds a comma.
Assignment parse_assignment(std::string_view text);

/// The keys of a settings file, nested or dotted, in their order. Checks the file's format version.
std::vector<Assignment> read_settings_file(const std::filesystem::path& path);

/// Sets each key in turn, so the last one wins. Throws InputError that names the place, the key and the cause.
void assign(const SettingTable& table, std::span<const Assignment> assignments);

using KeyValues = std::vector<std::pair<std::string, SettingValue>>;

/// The value of every setting, to compare, store or send.
KeyValues current_values(const SettingTable& table);

}  // namespace rulegen
