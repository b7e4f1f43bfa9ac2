#include "upgrade.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "quiet_reading.hpp"
#include "rulegen/cluster/folder_lock.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/run/first_release.hpp"
#include "run_checkpoint.hpp"

namespace rulegen {
namespace {

constexpr std::array file_keys = {"data.file", "data.test", "network.file"};

/// Whether the command asks for the stored run, as far as that shows without reading a file. It may add what restores
/// the reading, since the traces will tell whether it does.
bool may_ask_for(const Identity& stored, const Settings& settings, Goal goal) {
  const std::set<std::string_view> lists = {"data.keep", "data.ignore", "data.numeric", "data.categorical",
                                            "data.missing"};
  const KeyValues restoring = {{"data.group", {"none"}}, {"decision.threshold", {"likeliest"}}};
  Identity wanted = identity_of(with_island_count(settings, stored, 1), {}, goal);
  std::erase_if(wanted.values, [&](const auto& setting) {
    const auto& [key, now] = setting;
    const SettingValue* was = stored.find(key);
    const auto still_there = [&items = now](const std::string& item) { return std::ranges::count(items, item) > 0; };
    if (lists.contains(key)) return was == nullptr || std::ranges::all_of(*was, still_there);
    const bool unset = was == nullptr || joined(*was).empty();
    return std::ranges::count(file_keys, key) > 0 || (unset && std::ranges::count(restoring, setting) > 0);
  });
  return differences(stored, wanted).empty();
}

bool has_files_of(const Identity& stored, const Settings& settings, const Checksums& checksums) {
  const Identity read = identity_of(settings, checksums, Goal::network);
  return std::ranges::all_of(file_keys, [&](const char* key) { return *stored.find(key) == *read.find(key); });
}

ReadingTraces traces_of(const AllAnswers& answers, const Settings& settings) {
  std::set<std::string> sampled;
  for (const Binning& column : answers.samples.fit.columns) sampled.insert(column.name);
  // A column that is not sampled may be an input that the rules must not use.
  return {[sampled, all = settings.limits.exclude.empty()](const Column& column) {
    return all || sampled.contains(column.name) ? std::optional(sampled.contains(column.name)) : std::nullopt;
  }};
}

/// A training in progress knows only how many inputs it has, and refuses any other number.
ReadingTraces traces_of(const TrainingState& state, const Settings& settings) {
  ReadingTraces traces;
  traces.fit = [state, settings](const Inputs& inputs) {
    train_on(inputs, settings, {[](const TrainingState&) { return false; }}, &state);
    return true;
  };
  return traces;
}

ReadingTraces traces_in(RunCheckpoint& checkpoint, const Settings& settings) {
  ReadingTraces traces;
  if (const auto network = checkpoint.load<TrainedNetwork>(checkpoint_part::network)) {
    traces = traces_of(*network);
  } else if (const auto answers = checkpoint.load<AllAnswers>(checkpoint_part::answers)) {
    traces = traces_of(*answers, settings);
  } else if (const auto state = checkpoint.load<TrainingState>(checkpoint_part::training)) {
    traces = traces_of(*state, settings);
  }
  traces.has_outcomes = checkpoint.has(checkpoint_part::answers);
  traces.fit = [fit = traces.fit, stored = checkpoint.identity(), settings](const Inputs& inputs) {
    return has_files_of(stored, settings, inputs.checksums) && fit(inputs);
  };
  return traces;
}

/// The identity of a run with the `restored` settings, which both the first command and the `given` one stand for.
Identity upgraded(const Identity& stored, Settings given, Settings restored) {
  Identity identity{stored.goal, stored.values};
  const SettingTable asked = table_of(given);
  const SettingTable table = table_of(restored);
  for (const Setting& setting : table.settings()) {
    if (setting.kind == Setting::Kind::path) continue;
    if (!setting.key.starts_with("data.") && (setting.key != "decision.threshold" || stored.goal != Goal::rules))
      continue;
    const SettingValue first = stored.find(setting.key) != nullptr ? *stored.find(setting.key) : setting.fallback;
    for (const SettingValue& value : std::set{first, asked.find(setting.key).get()}) {
      if (value != setting.get()) identity.implied.push_back({setting.key, value, setting.get()});
    }
    std::erase_if(identity.values, [&](const auto& value) { return value.first == setting.key; });
    identity.values.emplace_back(setting.key, setting.get());
  }
  return identity;
}

void upgrade(RunCheckpoint& checkpoint, const Settings& given) {
  const Identity& stored = checkpoint.identity();
  if (!checkpoint.has_work()) {  // Nothing rests on the earlier reading.
    checkpoint.set_identity(
        identity_of(with_island_count(given, stored, 1), read_quietly(given).checksums, stored.goal));
  } else if (const auto restored = with_first_reading(given, traces_in(checkpoint, given))) {
    checkpoint.set_identity(upgraded(stored, given, *restored));
  }
  checkpoint.store().flush();
}

}  // namespace

Settings with_implied_settings(const Settings& given, Goal goal, bool overwrite) {
  RunCheckpoint checkpoint(given.out_folder());
  const std::optional<Identity> seen = checkpoint.peek_identity();
  if (!seen || (!seen->from_first_release && seen->implied.empty())) return given;

  const FolderLock lock(given.out_folder());
  if (!(overwrite ? checkpoint.open_unfinished() : checkpoint.open())) return given;
  if (checkpoint.identity().from_first_release && may_ask_for(checkpoint.identity(), given, goal)) {
    try {
      upgrade(checkpoint, given);
    } catch (const InputError&) {
      if (!overwrite) throw;
    }
  }
  const Identity& stored = checkpoint.identity();
  Settings settings = given;
  const SettingTable table = table_of(settings);
  for (const ImpliedSetting& implied : stored.implied) {
    if (table.find(implied.key).get() == implied.given) table.set(implied.key, implied.meant);
  }
  // Another run, which is to replace this one, has today's defaults.
  if (overwrite && !stored.implied.empty()) {
    const Settings compared = with_island_count(settings, stored, 1);
    try {
      if (!differences(stored, identity_of(compared, read_quietly(settings).checksums, goal)).empty()) return given;
    } catch (const InputError&) {
      return given;
    }
  }
  say_first_reading("this run", given, settings);
  return settings;
}

}  // namespace rulegen
