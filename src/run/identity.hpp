#pragma once

#include <string>
#include <vector>

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// How far a command goes, and so which settings decide what it leaves.
enum class Goal { network, rules };

/// What makes a run this run: its settings, with a checksum in place of each file's name. The `run.` keys and those
/// of `ending_of` are no part of it.
struct Identity {
  Goal goal = Goal::rules;
  KeyValues values;

  /// Null when the key is no part of it.
  const SettingValue* find(std::string_view key) const;
  /// Stands for the values that decide what a command with goal `stage` leaves. Checkpoint files carry it.
  std::string tag(Goal stage) const;
  /// This one taken as far as `other` goes, or cut back to that. The values that decide the network stay as they are
  /// stored, and with them the network's tag, even if a later release has more keys.
  Identity with_goal_of(const Identity& other) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& goal& values;
  }
};

Identity identity_of(Settings settings, const Checksums& checksums, Goal goal);

/// The settings that change the results and yet leave the search so far valid: its budget, and how a rule base is
/// chosen from its front and shown.
KeyValues ending_of(Settings settings);

/// A phrase for each setting or file that differs, as far as both identities go.
std::vector<std::string> differences(const Identity& stored, const Identity& wanted);

}  // namespace rulegen
