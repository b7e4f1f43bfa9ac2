#include "rulegen/config/assignments.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "rulegen/config/settings_text.hpp"
#include "rulegen/config/yaml_file.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

SettingValue quoted_list_items(std::string_view text) {
  try {
    return YAML::Load(fmt::format("[{}]", text)).as<SettingValue>();
  } catch (const YAML::Exception&) {
    throw InputError("cannot read the list [{}]; put each item in quotes", text);
  }
}

SettingValue list_items(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  SettingValue items;
  std::istringstream parts{std::string(text)};
  for (std::string part; std::getline(parts, part, ',');) {
    const std::string_view item = trimmed(part);
    if (item.starts_with('"') || item.starts_with('\'')) return quoted_list_items(text);
    if (!item.empty()) items.emplace_back(item);
  }
  return items;
}

std::string resolved_path(const std::string& path, const std::filesystem::path& folder) {
  if (path.empty()) return path;
  const char* home = std::getenv("HOME");
  if (path.starts_with("~/") && home != nullptr) return home + path.substr(1);
  return folder / path;
}

SettingValue value_for(const Setting& setting, const Assignment& assignment) {
  if (assignment.form == Assignment::Form::blank) return setting.fallback;
  if (setting.kind == Setting::Kind::list && assignment.value == SettingValue{""}) return {};
  if (setting.kind == Setting::Kind::list && assignment.form == Assignment::Form::bare) {
    return list_items(assignment.value[0]);
  }
  if (setting.kind == Setting::Kind::path && assignment.value.size() == 1) {
    return {resolved_path(assignment.value[0], assignment.folder)};
  }
  return assignment.value;
}

void assign_one(const SettingTable& table, const Assignment& assignment) {
  const auto first_in_section = std::ranges::find_if(
      table.settings(), [&](const Setting& setting) { return setting.key.starts_with(assignment.key + "."); });
  if (first_in_section == table.settings().end()) {
    table.set(assignment.key, value_for(table.find(assignment.key), assignment));
  } else if (assignment.form != Assignment::Form::blank) {
    throw InputError("'{}' is a section, with keys such as '{}'; in YAML each is 'key: value', with a space",
                     assignment.key, first_in_section->key);
  }
}

}  // namespace

Assignment parse_assignment(std::string_view text) {
  const auto sign = text.find('=');
  if (sign == std::string_view::npos) throw InputError("--set {}: expected key=value", text);
  return {lower_case(trimmed(text.substr(0, sign))),
          {std::string(trimmed(text.substr(sign + 1)))},
          Assignment::Form::bare,
          "--set"};
}

std::vector<Assignment> read_settings_file(const std::filesystem::path& path) {
  return yaml_assignments(path, load_yaml_map(path, settings_format, settings_version));
}

void assign(const SettingTable& table, std::span<const Assignment> assignments) {
  for (const Assignment& assignment : assignments) {
    try {
      assign_one(table, assignment);
    } catch (const InputError& error) {
      if (assignment.place.empty()) throw;
      throw InputError("{}: {}", assignment.place, error.what());
    }
  }
}

KeyValues current_values(const SettingTable& table) {
  KeyValues values;
  for (const Setting& setting : table.settings()) values.emplace_back(setting.key, setting.get());
  return values;
}

}  // namespace rulegen
