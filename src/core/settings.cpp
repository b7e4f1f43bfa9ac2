#include "rulegen/core/settings.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

std::string range_text(Range range) { return number_text(range.low) + " to " + number_text(range.high); }

Setting text_setting(const char* key, Setting::Kind kind, std::string& field, const char* fallback, const char* help) {
  return {key,
          kind,
          {fallback},
          "",
          help,
          [&field](const SettingValue& value) { field = value[0]; },
          [&field] { return SettingValue{field}; }};
}

}  // namespace

std::size_t checked_choice(const std::string& text, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, lower_case(trimmed(text)));
  if (found == names.end()) throw InputError("'{}' is not one of {}", text, joined(names));
  return found - names.begin();
}

double checked_number(std::string_view text, Range range, bool whole) {
  const auto value = parse_number(trimmed(text));
  if (!value) throw InputError("'{}' is not a number", text);
  if (whole && *value != std::floor(*value)) throw InputError("{} is not a whole number", text);
  if (*value < range.low || *value > range.high) throw InputError("{} is outside {}", text, range_text(range));
  return *value;
}

void SettingTable::add_number(const char* key, double fallback, Range range, bool whole, const char* help,
                              std::function<void(double)> set, std::function<double()> get) {
  add({key,
       Setting::Kind::plain,
       {number_text(fallback)},
       range_text(range),
       help,
       [=, set = std::move(set)](const SettingValue& value) { set(checked_number(value[0], range, whole)); },
       [get = std::move(get)] { return SettingValue{number_text(get())}; }});
}

void SettingTable::add_number_or_auto(const char* key, std::optional<double> fallback, Range range, bool whole,
                                      const char* help, std::function<void(std::optional<double>)> set,
                                      std::function<std::optional<double>()> get) {
  const auto spelled = [](std::optional<double> number) {
    return SettingValue{number ? number_text(*number) : "auto"};
  };
  add({key, Setting::Kind::plain, spelled(fallback), "auto, or " + range_text(range), help,
       [=, set = std::move(set)](const SettingValue& value) {
         const bool automatic = lower_case(trimmed(value[0])) == "auto";
         set(automatic ? std::nullopt : std::optional(checked_number(value[0], range, whole)));
       },
       [=, get = std::move(get)] { return spelled(get()); }});
}

void SettingTable::count_or_auto(const char* key, std::size_t& field, std::size_t fallback, std::size_t most,
                                 const char* help) {
  const auto unless_zero = [](std::size_t count) { return count == 0 ? std::nullopt : std::optional<double>(count); };
  add_number_or_auto(
      key, unless_zero(fallback), {1, static_cast<double>(most)}, true, help,
      [&field](std::optional<double> value) { field = static_cast<std::size_t>(value.value_or(0)); },
      [=, &field] { return unless_zero(field); });
}

void SettingTable::add_choice(const char* key, std::size_t fallback, const std::vector<std::string>& names,
                              const char* help, std::function<void(std::size_t)> set,
                              std::function<std::size_t()> get) {
  add({key,
       Setting::Kind::plain,
       {names[fallback]},
       joined(names),
       help,
       [names, set = std::move(set)](const SettingValue& value) { set(checked_choice(value[0], names)); },
       [names, get = std::move(get)] { return SettingValue{names[get()]}; }});
}

void SettingTable::flag(const char* key, bool& field, bool fallback, const char* help) {
  static const std::vector<std::string> no_then_yes = {"false", "true", "no", "yes", "off", "on", "0", "1"};
  add({key,
       Setting::Kind::plain,
       {no_then_yes[fallback ? 1 : 0]},
       "true, false",
       help,
       [&field](const SettingValue& value) { field = checked_choice(value[0], no_then_yes) % 2 == 1; },
       [&field] { return SettingValue{no_then_yes[field ? 1 : 0]}; }});
}

void SettingTable::text(const char* key, std::string& field, const char* fallback, const char* help) {
  add(text_setting(key, Setting::Kind::text, field, fallback, help));
}

void SettingTable::path(const char* key, std::string& field, const char* help) {
  add(text_setting(key, Setting::Kind::path, field, "", help));
}

void SettingTable::list(const char* key, std::vector<std::string>& field, const char* help) {
  add({key, Setting::Kind::list, SettingValue(), "", help, [&field](const SettingValue& value) { field = value; },
       [&field] { return field; }});
}

const NoEffect* Setting::why_ignored() const {
  if (no_effect.empty() || get() == fallback) return nullptr;
  const auto found = std::ranges::find_if(no_effect, [](const NoEffect& each) { return each.applies(); });
  return found == no_effect.end() ? nullptr : &*found;
}

Setting& SettingTable::declared(std::string_view key) {
  const auto found = std::ranges::find(settings_, key, &Setting::key);
  if (found == settings_.end()) throw std::logic_error(fmt::format("the setting {} is not declared", key));
  return *found;
}

void SettingTable::common(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) declared(key).common = true;
}

void SettingTable::no_effect(const std::vector<std::string>& keys, const char* phrase,
                             const std::function<bool()>& applies) {
  for (const std::string& key : keys) declared(key).no_effect.push_back({applies, phrase});
}

const Setting& SettingTable::find(std::string_view key) const {
  const std::string wanted = lower_case(trimmed(key));
  std::vector<std::string> keys;
  std::vector<std::string> same_name;  // The right name in the wrong section, or in none.
  for (const Setting& setting : settings_) {
    if (setting.key == wanted) return setting;
    keys.push_back(setting.key);
    if (setting.key.ends_with("." + wanted.substr(wanted.rfind('.') + 1))) same_name.push_back(setting.key);
  }
  throw InputError("unknown setting '{}'; did you mean '{}'?", key,
                   nearest_word(wanted, same_name.empty() ? keys : same_name));
}

void SettingTable::set(std::string_view key, const SettingValue& value) const {
  const Setting& setting = find(key);
  try {
    if (setting.kind != Setting::Kind::list && value.size() != 1) throw InputError("takes one value, not a list");
    setting.set(value);
  } catch (const InputError& error) {
    throw InputError("{}: {}", setting.key, error.what());
  }
}

void SettingTable::set_defaults() const {
  for (const Setting& setting : settings_) setting.set(setting.fallback);
}

}  // namespace rulegen
