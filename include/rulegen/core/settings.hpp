#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace rulegen {

/// A setting's value as text: one item, or any number for a list.
using SettingValue = std::vector<std::string>;

struct Range {
  double low = 0;
  double high = 0;
};

/// A case in which a setting changes nothing.
struct NoEffect {
  std::function<bool()> applies;  ///< Under the present values of the other settings.
  std::string phrase;             ///< Follows the words "has no effect", as in "unless search.survival is front".
};

/// One row of the settings table, bound to the field that holds its value.
struct Setting {
  enum class Kind { plain, text, path, list };

  std::string key;
  Kind kind = Kind::plain;
  SettingValue fallback;  ///< The default.
  std::string allowed;    ///< The range or the choices, in words.
  std::string help;
  std::function<void(const SettingValue&)> set;  ///< Throws InputError with the cause.
  std::function<SettingValue()> get;
  bool common = false;  ///< One of the few that most users need.
  std::vector<NoEffect> no_effect = {};

  /// Why the present value is ignored. Null when it has an effect, or is the default.
  const NoEffect* why_ignored() const;
};

/// The one table behind YAML files, --set, range checks, `rulegen config` and the reference page. Each module's
/// options add their rows in `void declare(SettingTable&)`. Declaring leaves the fields as they are.
class SettingTable {
 public:
  template <class Number>
  void number(const char* key, Number& field, std::type_identity_t<Number> fallback, Range range, const char* help) {
    add_number(
        key, static_cast<double>(fallback), range, std::is_integral_v<Number>, help,
        [&field](double value) { field = static_cast<Number>(value); },
        [&field] { return static_cast<double>(field); });
  }
  /// A number or `auto`, which is the default and leaves the field empty.
  template <class Number>
  void number_or_auto(const char* key, std::optional<Number>& field, Range range, const char* help) {
    add_number_or_auto(
        key, std::nullopt, range, std::is_integral_v<Number>, help,
        [&field](std::optional<double> value) { field = std::optional<Number>(value); },
        [&field] { return std::optional<double>(field); });
  }
  /// A count from 1 to `most`, or `auto`, which is 0 in the field and in `fallback`.
  void count_or_auto(const char* key, std::size_t& field, std::size_t fallback, std::size_t most, const char* help);
  /// `names` are in the order of the enumerators.
  template <class Enum>
  void choice(const char* key, Enum& field, Enum fallback, const std::vector<std::string>& names, const char* help) {
    add_choice(
        key, static_cast<std::size_t>(fallback), names, help,
        [&field](std::size_t index) { field = static_cast<Enum>(index); },
        [&field] { return static_cast<std::size_t>(field); });
  }
  void flag(const char* key, bool& field, bool fallback, const char* help);
  void text(const char* key, std::string& field, const char* fallback, const char* help);
  /// A file name, empty by default. In a YAML file it is relative to that file.
  void path(const char* key, std::string& field, const char* help);
  /// A list of words, empty by default.
  void list(const char* key, std::vector<std::string>& field, const char* help);
  /// A setting with a syntax of its own.
  void add(Setting setting) { settings_.push_back(std::move(setting)); }

  // These two say more about keys that are already declared.
  void common(const std::vector<std::string>& keys);
  void no_effect(const std::vector<std::string>& keys, const char* phrase, const std::function<bool()>& applies);

  /// Throws InputError for an unknown key, suggesting the nearest.
  const Setting& find(std::string_view key) const;
  /// Throws InputError that names the key and the cause.
  void set(std::string_view key, const SettingValue& value) const;
  void set_defaults() const;
  const std::vector<Setting>& settings() const { return settings_; }

 private:
  Setting& declared(std::string_view key);
  void add_number(const char* key, double fallback, Range range, bool whole, const char* help,
                  std::function<void(double)> set, std::function<double()> get);
  void add_number_or_auto(const char* key, std::optional<double> fallback, Range range, bool whole, const char* help,
                          std::function<void(std::optional<double>)> set, std::function<std::optional<double>()> get);
  void add_choice(const char* key, std::size_t fallback, const std::vector<std::string>& names, const char* help,
                  std::function<void(std::size_t)> set, std::function<std::size_t()> get);

  std::vector<Setting> settings_;
};

/// The number that `text` spells. Throws InputError when it is none, or out of range.
double checked_number(std::string_view text, Range range, bool whole);

/// The position of `text` in `names`, in any letter case. Throws InputError when it is not there.
std::size_t checked_choice(const std::string& text, const std::vector<std::string>& names);

/// The table of `options`, valid while they stay where they are.
template <class Options>
SettingTable table_of(Options& options) {
  SettingTable table;
  options.declare(table);
  return table;
}

template <class Options>
Options defaults() {
  Options options{};
  table_of(options).set_defaults();
  return options;
}

}  // namespace rulegen
