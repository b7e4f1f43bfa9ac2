#pragma once

#include <boost/serialization/version.hpp>
#include <string>
#include <vector>

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// How far a command goes, and so which settings decide what it leaves.
enum class Goal { network, rules };

/// In a run that an earlier release began, a command's value for a key can stand for another.
struct ImpliedSetting {
  std::string key;
  SettingValue given;
  SettingValue meant;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& key& given& meant;
  }
};

/// What makes a run this run: its settings, with a checksum in place of each file's name. The `run.` keys and those
/// of `ending_of` are no part of it.
struct Identity {
  Goal goal = Goal::rules;
  KeyValues values;
  std::vector<ImpliedSetting> implied;
  bool from_first_release = false;  ///< As release 0.1.0 stored it. No command goes on with it until it is upgraded.

  /// Null when the key is no part of it.
  const SettingValue* find(std::string_view key) const;
  /// Stands for the values that decide what a command with goal `stage` leaves. Checkpoint files carry it.
  std::string tag(Goal stage) const;
  /// This one taken as far as `other` goes, or cut back to that. The values that decide the network stay as they are
  /// stored, and with them the network's tag, even if a later release has more keys.
  Identity with_goal_of(const Identity& other) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& goal& values;
    if (version >= 1) archive& implied;
    if constexpr (Archive::is_loading::value) from_first_release = version == 0;
  }
};

Identity identity_of(Settings settings, const Checksums& checksums, Goal goal);

/// The settings with an automatic island count made that of the `stored` run, or else `cpus`.
Settings with_island_count(Settings settings, const Identity& stored, std::size_t cpus);

/// The settings that change the results and yet leave the search so far valid: its budget, and how a rule base is
/// chosen from its front and shown.
KeyValues ending_of(Settings settings);

/// Whether two such agree. A key that the `stored` one lacks had its default.
bool same_ending(const KeyValues& stored, const KeyValues& wanted);

/// A phrase for each setting or file that differs, as far as both identities go.
std::vector<std::string> differences(const Identity& stored, const Identity& wanted);

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::Identity, 1)
