#pragma once

#include <functional>
#include <optional>
#include <string>

#include "rulegen/pipeline/stages.hpp"

/// Release 0.1.0 split and read some tables otherwise than the defaults do now. Work that it began must go on with the
/// same rows and inputs, so the settings that restore them are found from what it stored.
namespace rulegen {

/// What stored work tells of the table that it was made from.
struct ReadingTraces {
  /// Whether the column was an input; empty when that is not known.
  std::function<std::optional<bool>(const Column&)> was_input = [](const Column&) { return std::nullopt; };
  /// Whether the work can have come from these rows.
  std::function<bool(const Inputs&)> fit = [](const Inputs&) { return true; };
  bool complete = true;       ///< Whether these two together tell of every column.
  bool has_outcomes = false;  ///< Whether rules were searched for, which were then of the likeliest class.
};

ReadingTraces traces_of(const TrainedNetwork& trained);

/// `settings` with what restores the earlier reading; empty when nothing does. Throws InputError, with the settings to
/// choose from, when the traces fit more than one reading.
std::optional<Settings> with_first_reading(const Settings& settings, const ReadingTraces& traces);

/// Says in one line what `restored` adds to `given`, if anything. `work` is as in "this run".
void say_first_reading(std::string_view work, Settings given, Settings restored);

}  // namespace rulegen
