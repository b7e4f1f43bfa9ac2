#include "rulegen/run/first_release.hpp"

#include <algorithm>
#include <map>

#include "quiet_reading.hpp"
#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/left_out.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/reading/column_finder.hpp"
#include "rulegen/data/reading/spelling.hpp"
#include "rulegen/network/network.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_trial_readings = 100;

/// Items for a list setting, which undo one change in how tables are read.
struct Amendment {
  const char* key;
  SettingValue items;
  bool applied;  ///< At first, whether it is likely to be needed.
  bool certain = false;
};

Settings amended(Settings settings, std::span<const Amendment> amendments) {
  const SettingTable table = table_of(settings);
  for (const Amendment& amendment : amendments) {
    if (!amendment.applied) continue;
    SettingValue items = table.find(amendment.key).get();
    items.insert(items.end(), amendment.items.begin(), amendment.items.end());
    table.set(amendment.key, items);
  }
  return settings;
}

/// Only `data.group` grouped the split, and a test table was taken whole.
void restore_split(DataOptions& data) {
  if (!data.group.empty() && (data.test.empty() || data.group == "none")) return;
  if (!data.group.empty()) data.ignore.push_back(data.group);
  data.group = "none";
}

bool holds_whole_numbers_as_categories(const Column& column) {
  const auto is_number = [](const std::string& text) {
    return text.find_first_not_of("-0123456789") == std::string::npos;
  };
  return !column.categories.empty() && std::ranges::all_of(column.categories, is_number);
}

bool looks_like_code(const std::string& digits) {
  constexpr std::size_t exact_digits = 15;
  return digits.size() > exact_digits || (digits.size() > 1 && digits[0] == '0');
}

/// As a first column, any such was taken for an identifier.
bool holds_rising_whole_numbers(const Column& column) {
  std::vector<double> values = column.numbers;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  return column.numeric() && std::ranges::adjacent_find(values, std::greater_equal()) == values.end() &&
         std::ranges::all_of(values, [](double value) { return std::floor(value) == value; });
}

/// More kinds of identifier are left out now, and one kind less.
std::optional<Amendment> amendment_of_use(const Column& column, bool first_and_not_kept,
                                          std::optional<bool> was_input) {
  constexpr std::size_t fewest_rising_rows = 30;
  if (has_rare_category(column))
    return Amendment{
        was_input.value_or(true) ? "data.keep" : "data.ignore", {column.name}, true, was_input.has_value()};
  if (column.left_out == left_out::identifier || column.left_out == left_out::rare_values) {
    const bool may_have_been =
        column.numeric() ||
        column.categories.size() <= std::min<std::size_t>(column.size() - 1, table_limits::categories);
    if (!was_input.value_or(may_have_been)) return std::nullopt;
    return Amendment{"data.keep",
                     {column.name},
                     was_input.value_or(column.left_out == left_out::rare_values),
                     was_input.has_value()};
  }
  if (!first_and_not_kept || !column.left_out.empty() || !holds_rising_whole_numbers(column)) return std::nullopt;
  return Amendment{
      "data.ignore", {column.name}, !was_input.value_or(column.size() < fewest_rising_rows), was_input.has_value()};
}

/// Values that an ARFF file declares were missing cells if they were spelt like one.
SettingValue missing_spellings_in(const Column& column) {
  const reading::MissingSpellings usual(SettingValue{});
  SettingValue spellings;
  for (const std::string& value : column.categories) {
    if (usual.among_words(value)) spellings.push_back(column.name + "=" + value);
  }
  return spellings;
}

/// Every way in which the earlier release may have read this table otherwise.
std::vector<Amendment> possible_amendments(const Dataset& data, const Settings& settings, const ReadingTraces& traces) {
  const DataOptions& options = settings.data;
  const reading::ColumnFinder finder(data.layout.columns);
  const std::vector<bool> kept = finder.listed(options.keep);
  const std::vector<bool> categorical = finder.listed(options.categorical);
  const std::vector<bool> verbatim = finder.listed(options.verbatim);
  std::vector<Amendment> found;
  if (!data.scores.empty()) found.push_back({"data.categorical", {options.answers}, true, true});
  if (!data.label_numbers.empty()) found.push_back({"data.categorical", {data.layout.target}, true, true});
  for (const std::string& name : data.layout.dates) found.push_back({"data.categorical", {name}, true});
  Amendment network_codes{"data.numeric", {}, false};
  Amendment declared_values{"data.missing", {}, lower_case(options.file).find(".arff") != std::string::npos};
  for (const Column& column : data.features.columns) {
    const std::size_t position = finder.by_name(column.name).value();
    if (auto use = amendment_of_use(column, position == 0 && !kept[0], traces.was_input(column))) found.push_back(*use);
    if (verbatim[position]) continue;
    std::ranges::copy(missing_spellings_in(column), std::back_inserter(declared_values.items));
    if (categorical[position] || !holds_whole_numbers_as_categories(column)) continue;
    if (!settings.imported.file.empty()) {
      network_codes.items.push_back(column.name);
    } else if (std::ranges::any_of(column.categories, looks_like_code)) {
      found.push_back({"data.numeric", {column.name}, true});
    }
  }
  found.insert(found.end(), {network_codes, declared_values});
  std::erase_if(found, [](const Amendment& amendment) { return amendment.items.empty(); });
  return found;
}

bool fits_traces(const Settings& settings, const ReadingTraces& traces) {
  try {
    const Inputs inputs = read_quietly(settings);
    const auto as_it_was = [&](const Column& column) { return traces.was_input(column) != !column.left_out.empty(); };
    return std::ranges::all_of(inputs.train.features.columns, as_it_was) && traces.fit(inputs);
  } catch (const InputError&) {
    return false;
  }
}

/// Each is `key=value`.
std::vector<std::string> added_settings(Settings given, Settings restored) {
  const SettingTable before = table_of(given);
  const SettingTable after = table_of(restored);
  std::vector<std::string> added;
  for (const Setting& setting : after.settings()) {
    if (setting.get() != before.find(setting.key).get())
      added.push_back(setting.key + "=" + value_text(setting, setting.get()));
  }
  return added;
}

}  // namespace

ReadingTraces traces_of(const TrainedNetwork& trained) {
  const Network network = Network::from_bytes(trained.onnx, "the stored network");
  std::map<std::string, ColumnKind> kinds;
  for (const NetworkColumn& input : network.columns()) kinds[input.name] = input.kind;
  return {[kinds](const Column& column) { return kinds.contains(column.name); },
          [kinds](const Inputs& inputs) {
            return std::ranges::all_of(inputs.train.features.columns, [&](const Column& column) {
              return !kinds.contains(column.name) || kinds.at(column.name) == column.kind;
            });
          }};
}

// The likeliest amendments come first, then those that differ from them in one, in two, and so on.
std::optional<Settings> with_first_reading(const Settings& settings, const ReadingTraces& traces) {
  Settings base = settings;
  restore_split(base.data);
  if (traces.has_outcomes) base.decision.automatic = false;
  std::vector<Amendment> likely = possible_amendments(read_quietly(base).train, base, traces);
  for (const Amendment& amendment : likely) {
    if (traces.complete || amendment.certain || amendment.applied || std::string_view(amendment.key) != "data.keep")
      continue;
    say("Release 0.1.0 may have used '{}', but none of its stored rules does; it is left out",
        printable(amendment.items[0]));
  }
  const auto doubtful = static_cast<std::size_t>(std::ranges::count(likely, false, &Amendment::certain));
  std::size_t trials = 0;
  for (std::size_t changes = 0; changes <= doubtful; ++changes) {
    std::vector<bool> changed(doubtful);
    std::fill_n(changed.begin(), changes, true);
    std::vector<Settings> fitting;
    do {
      if (++trials > most_trial_readings) return std::nullopt;
      std::vector<Amendment> tried = likely;
      auto next = changed.begin();
      for (Amendment& amendment : tried) amendment.applied ^= !amendment.certain && *next++;
      if (Settings trial = amended(base, tried); fits_traces(trial, traces)) fitting.push_back(std::move(trial));
    } while (std::prev_permutation(changed.begin(), changed.end()));
    if (fitting.size() == 1) return fitting[0];
    if (fitting.empty()) continue;
    std::vector<std::string> choices;
    choices.reserve(fitting.size());
    // What all need would be found again, so a choice is told by the columns that it keeps.
    for (const Settings& choice : fitting) {
      Settings deciding = base;
      deciding.data.keep = choice.data.keep;
      choices.push_back(fmt::format("--set '{}'", joined(added_settings(base, deciding), "' --set '")));
    }
    throw InputError(
        "{}: release 0.1.0 began this work, and what it stored does not tell which columns it used. Add {}",
        settings.data.file, joined(choices, " or "));
  }
  return std::nullopt;
}

void say_first_reading(std::string_view work, Settings given, Settings restored) {
  const std::string added = joined(added_settings(std::move(given), std::move(restored)), " ");
  if (!added.empty()) say("Release 0.1.0 began {}. To go on as that did, it has {}", work, added);
}

}  // namespace rulegen
