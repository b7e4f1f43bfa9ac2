#pragma once

#include <string>
#include <utility>
#include <vector>

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// How far a command goes, and so which settings decide what it leaves.
enum class Goal { network, rules };

using KeyValues = std::vector<std::pair<std::string, SettingValue>>;

/// What makes a run this run: its settings, with a checksum in place of each file's name. The budget and the `run.`
/// keys are no part of it.
struct Identity {
  Goal goal = Goal::rules;
  KeyValues values;

  /// Null when the key is no part of it.
  const SettingValue* find(std::string_view key) const;
  bool operator==(const Identity&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& goal& values;
  }
};

Identity identity_of(Settings settings, const Checksums& checksums, Goal goal);

/// A phrase for each setting or file that differs, as far as both identities go.
std::vector<std::string> differences(const Identity& stored, const Identity& wanted);

}  // namespace rulegen
