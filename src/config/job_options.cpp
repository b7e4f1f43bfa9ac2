#include "rulegen/config/job_options.hpp"

#include <algorithm>
#include <map>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

constexpr double seconds_per_hour = 3600;
constexpr double seconds_per_day = 24 * seconds_per_hour;

double duration_part(std::string_view text) { return checked_number(text, {0, 1e9}, false); }

/// SLURM's forms: after `D-` the first field is hours; otherwise the last is seconds.
double clock_seconds(std::string_view text) {
  double seconds = 0;
  double unit = std::ranges::count(text, ':') == 1 ? 60 : seconds_per_hour;
  if (const auto dash = text.find('-'); dash != std::string_view::npos) {
    seconds = duration_part(text.substr(0, dash)) * seconds_per_day;
    text.remove_prefix(dash + 1);
    unit = seconds_per_hour;
  }
  for (auto colon = text.find(':'); colon != std::string_view::npos && unit > 1; colon = text.find(':')) {
    seconds += duration_part(text.substr(0, colon)) * unit;
    text.remove_prefix(colon + 1);
    unit /= 60;
  }
  return seconds + duration_part(text) * unit;
}

double unit_seconds(std::string_view unit) {
  static const std::map<std::string_view, double> units = {
      {"seconds", 1}, {"minutes", 60}, {"hours", seconds_per_hour}, {"days", seconds_per_day}};
  if (unit == "ms") return 1e-3;
  for (const auto& [name, seconds] : units) {
    if (!unit.empty() && name.starts_with(unit)) return seconds;
  }
  throw InputError("no such unit");
}

/// Numbers with a unit each, such as `1h30m` or `2 hours`.
double spelled_seconds(std::string_view text) {
  constexpr std::string_view digits = "0123456789.";
  double seconds = 0;
  do {
    const auto unit = std::min(text.find_first_not_of(digits), text.size());
    const auto next = std::min(text.find_first_of(digits, unit), text.size());
    seconds += duration_part(text.substr(0, unit)) * unit_seconds(trimmed(text.substr(unit, next - unit)));
    text.remove_prefix(next);
  } while (!text.empty());
  return seconds;
}

Setting duration_setting(const char* key, double& field, const char* fallback, const char* help) {
  return {key,
          Setting::Kind::plain,
          {fallback},
          "90s, 15m, 2h, HH:MM:SS, none",
          help,
          [&field](const SettingValue& value) { field = parse_duration(value[0]); },
          [&field] { return SettingValue{field > 0 ? number_text(field) + "s" : "none"}; }};
}

}  // namespace

double parse_duration(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "none" || word == "unlimited") return 0;
  try {
    const std::string_view bare = std::string_view(word).substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
    if (parse_number(bare)) return duration_part(bare);
    return word.find_first_of(":-") == std::string::npos ? spelled_seconds(word) : clock_seconds(word);
  } catch (const InputError&) {
    throw InputError("'{}' is not a length of time; write 90s, 15m, 1h30m, HH:MM:SS, D-HH:MM:SS or none", text);
  }
}

void JobOptions::declare(SettingTable& table) {
  table.count_or_auto("run.threads", threads, 0, 4096,
                      "Threads per rank. auto is the rank's share of its node's CPUs.");
  table.add(duration_setting("run.time_limit", time_limit, "none",
                             "Wall time, before which the run saves its work and exits 75."));
  table.add(duration_setting("run.checkpoint_interval", checkpoint_interval, "60s",
                             "Time between checkpoints: the most that a killed job loses."));
}

}  // namespace rulegen
