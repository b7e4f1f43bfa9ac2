#include "rulegen/config/settings_text.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <utility>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

struct Section {
  std::string name;  ///< Empty for the keys without a dot.
  std::vector<const Setting*> settings;
};

std::vector<Section> sections_of(const SettingTable& table) {
  std::vector<Section> sections;
  for (const Setting& setting : table.settings()) {
    const auto dot = setting.key.find('.');
    const std::string name = setting.key.substr(0, dot == std::string::npos ? 0 : dot);
    auto section = std::ranges::find(sections, name, &Section::name);
    if (section == sections.end()) section = sections.insert(section, {name, {}});
    section->settings.push_back(&setting);
  }
  for (Section& section : sections) std::ranges::stable_sort(section.settings, std::greater(), &Setting::common);
  return sections;
}

// Left to itself, yaml-cpp writes some texts bare that it cannot read back, such as `?` in a list.
void emit_text(YAML::Emitter& yaml, const std::string& text) {
  const auto risky = [](unsigned char byte) {
    return byte < 0x80 && std::isalnum(byte) == 0 && std::string_view(" _./+-=").find(byte) == std::string::npos;
  };
  if (std::ranges::any_of(text, risky) || text.starts_with(' ') || text.starts_with('-')) yaml << YAML::DoubleQuoted;
  yaml << text;
}

std::string yaml_comment(const std::string& text, std::string_view indent) {
  constexpr std::size_t width = 110;
  std::string done;
  std::string line;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (line.size() + word.size() > width) done += fmt::format("{}#{}\n", indent, std::exchange(line, ""));
    line += " " + word;
  }
  return done + fmt::format("{}#{}\n", indent, line);
}

std::string meaning_of(const Setting& setting) {
  std::vector<std::string> phrases;
  for (const NoEffect& each : setting.no_effect) phrases.push_back(each.phrase);
  return phrases.empty() ? setting.help : fmt::format("{} No effect {}.", setting.help, joined(phrases, "; nor "));
}

std::string yaml_entry(const Setting& setting, const Section& section) {
  const std::string_view indent = section.name.empty() ? "" : "  ";
  const std::string name = setting.key.substr(section.name.empty() ? 0 : section.name.size() + 1);
  const std::string allowed = setting.allowed.empty() ? "" : " (" + setting.allowed + ")";
  return yaml_comment(meaning_of(setting) + allowed, indent) +
         fmt::format("{}{}: {}\n", indent, name, value_text(setting, setting.get()));
}

std::string markdown_row(const Setting& setting) {
  std::string allowed = setting.allowed;
  if (allowed.empty() && setting.kind == Setting::Kind::list) allowed = "a list";
  if (allowed.empty()) allowed = setting.kind == Setting::Kind::path ? "a path" : "text";
  return fmt::format("| `{}` | `{}` | {} | {} |\n", setting.key, value_text(setting, setting.fallback), allowed,
                     meaning_of(setting));
}

/// Nothing when `settings` is empty.
std::string markdown_table(std::string_view heading, const std::vector<const Setting*>& settings) {
  if (settings.empty()) return "";
  std::string text = fmt::format("\n{}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n", heading);
  for (const Setting* setting : settings) text += markdown_row(*setting);
  return text;
}

std::vector<const Setting*> common_settings(const SettingTable& table) {
  std::vector<const Setting*> common;
  for (const Setting& setting : table.settings()) {
    if (setting.common) common.push_back(&setting);
  }
  return common;
}

}  // namespace

std::string value_text(const Setting& setting, const SettingValue& value) {
  YAML::Emitter text;
  if (setting.kind == Setting::Kind::list) {
    text << YAML::Flow << YAML::BeginSeq;
    for (const std::string& item : value) emit_text(text, item);
    text << YAML::EndSeq;
  } else {
    emit_text(text, value[0]);
  }
  return text.c_str();
}

std::string settings_yaml(const SettingTable& table) {
  std::string text = fmt::format("format: {}\nversion: {}\n", settings_format, settings_version);
  std::vector<std::string> common;
  for (const Setting* setting : common_settings(table)) common.push_back(setting->key);
  text +=
      "\n" + yaml_comment("Most runs need only these keys, which come first in their sections: " + joined(common), "");
  for (const Section& section : sections_of(table)) {
    text += section.name.empty() ? "\n" : "\n" + section.name + ":\n";
    const auto first_advanced = std::ranges::find(section.settings, false, &Setting::common);
    for (auto setting = section.settings.begin(); setting != section.settings.end(); ++setting) {
      if (setting == first_advanced) text += "  # ---- Advanced ----\n";
      text += yaml_entry(**setting, section);
    }
  }
  return text;
}

std::string settings_markdown(const SettingTable& table) {
  std::string text =
      "# Settings\n\n"
      "Give any key in a YAML file or with `--set key=value`; [commands.md](commands.md#settings-files) has the "
      "syntax.\n"
      "This page is generated from the program's own table: `build/bin/rulegen config --markdown > "
      "docs/settings.md`.\n";
  text += markdown_table("## Common settings", common_settings(table));
  text +=
      "\n## Advanced settings\n\nMost runs need none of these. A run says so when it is given one that has no "
      "effect.\n";
  for (Section& section : sections_of(table)) {
    std::erase_if(section.settings, [](const Setting* setting) { return setting->common; });
    text += markdown_table("### " + (section.name.empty() ? "General" : section.name), section.settings);
  }
  return text;
}

}  // namespace rulegen
