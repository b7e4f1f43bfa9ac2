#include "identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/files.hpp"

namespace rulegen {
namespace {

bool shapes_ending(std::string_view key) {
  AssemblyOptions assembly{};
  const SettingTable after_search = table_of(assembly);
  return key == "search.generations" || key == "search.work" || key == "run.show_genes" ||
         std::ranges::count(after_search.settings(), key, &Setting::key) > 0;
}

bool decides(std::string_view key, Goal goal) {
  if (goal == Goal::network) return key == "seed" || key.starts_with("data.") || key.starts_with("network.");
  return !key.starts_with("run.") && !shapes_ending(key);
}

std::string checksum_text(std::optional<std::uint32_t> sum) { return sum ? fmt::format("{:08x}", *sum) : ""; }

std::string difference_text(const Setting& setting, const SettingValue& was, const SettingValue& now) {
  if (setting.kind != Setting::Kind::path) {
    return fmt::format("{} was {} and is now {}", setting.key, value_text(setting, was), value_text(setting, now));
  }
  if (was[0].empty()) return setting.key + " was not given";
  return setting.key + (now[0].empty() ? " is no longer given" : " reads as other data");
}

/// A run from before a key existed had what is now its default.
const SettingValue& stored_value(const KeyValues& stored, const Setting& setting) {
  const auto found = std::ranges::find(stored, setting.key, &KeyValues::value_type::first);
  return found != stored.end() ? found->second : setting.fallback;
}

}  // namespace

const SettingValue* Identity::find(std::string_view key) const {
  const auto found = std::ranges::find(values, key, &KeyValues::value_type::first);
  return found == values.end() ? nullptr : &found->second;
}

std::string Identity::tag(Goal stage) const {
  std::uint32_t sum = 0;
  for (const auto& [key, value] : values) {
    if (stage == Goal::network && !decides(key, stage)) continue;
    sum = checksum(fmt::format("{}={}\n", key, fmt::join(value, "\t")), sum);
  }
  return checksum_text(sum);
}

Identity Identity::with_goal_of(const Identity& other) const {
  Identity changed{other.goal, {}, implied};
  const auto of_network = [](const auto& setting) { return decides(setting.first, Goal::network); };
  std::ranges::copy_if(values, std::back_inserter(changed.values), of_network);
  std::ranges::remove_copy_if(other.values, std::back_inserter(changed.values), of_network);
  return changed;
}

Identity identity_of(Settings settings, const Checksums& checksums, Goal goal) {
  settings.data.file = checksum_text(checksums.data);
  settings.data.test = checksum_text(checksums.test);
  settings.imported.file = checksum_text(checksums.network);
  Identity identity{goal, current_values(table_of(settings))};
  std::erase_if(identity.values, [&](const auto& setting) { return !decides(setting.first, goal); });
  return identity;
}

Settings with_island_count(Settings settings, const Identity& stored, std::size_t cpus) {
  if (settings.islands.count != IslandOptions::automatic) return settings;
  const SettingValue* first_count = stored.find("islands.count");
  settings.islands.count = first_count != nullptr ? std::stoul(first_count->front()) : cpus;
  return settings;
}

KeyValues ending_of(Settings settings) {
  KeyValues values = current_values(table_of(settings));
  std::erase_if(values, [](const auto& setting) { return !shapes_ending(setting.first); });
  return values;
}

bool same_ending(const KeyValues& stored, const KeyValues& wanted) {
  Settings described{};
  const SettingTable table = table_of(described);
  return std::ranges::all_of(
      wanted, [&](const auto& now) { return stored_value(stored, table.find(now.first)) == now.second; });
}

std::vector<std::string> differences(const Identity& stored, const Identity& wanted) {
  Settings described{};
  const SettingTable table = table_of(described);
  std::vector<std::string> found;
  for (const auto& [key, now] : wanted.values) {
    if (!decides(key, stored.goal)) continue;
    const Setting& setting = table.find(key);
    const SettingValue& was = stored_value(stored.values, setting);
    if (was != now) found.push_back(difference_text(setting, was, now));
  }
  return found;
}

}  // namespace rulegen
