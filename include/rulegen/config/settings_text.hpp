#pragma once

#include <string>

#include "rulegen/core/settings.hpp"

namespace rulegen {

inline constexpr const char* settings_format = "rulegen-settings";
inline constexpr int settings_version = 1;

/// A setting's value as YAML on one line.
std::string value_text(const Setting& setting, const SettingValue& value);

/// A settings file with every key's meaning and present value.
std::string settings_yaml(const SettingTable& table);

/// The reference page, docs/settings.md: every key's default, range and meaning.
std::string settings_markdown(const SettingTable& table);

}  // namespace rulegen
