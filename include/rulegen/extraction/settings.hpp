#pragma once

#include <cstdint>

#include "rulegen/assembly/options.hpp"
#include "rulegen/data/options.hpp"
#include "rulegen/islands/options.hpp"
#include "rulegen/model/decision.hpp"
#include "rulegen/network/import_options.hpp"
#include "rulegen/rules/limits.hpp"
#include "rulegen/sample/draw.hpp"
#include "rulegen/search/options.hpp"
#include "rulegen/training/training_options.hpp"

namespace rulegen {

/// The settings that decide the rules: all but the `run.` keys.
struct StageSettings {
  std::uint64_t seed;
  DataOptions data;
  ImportOptions imported;
  TrainingOptions training;
  Decision decision;
  SampleOptions sample;
  SearchOptions search;
  IslandOptions islands;
  RuleLimits limits;
  AssemblyOptions assembly;

  void declare(SettingTable& table);
  /// Whether `data.file` is no table, but holds rows that a model has answered; see pipeline/prepared.hpp.
  bool prepared() const { return data.file.ends_with(".prepared"); }
  /// Whether the network is our own, and neither a file nor stored answers.
  bool trains() const { return imported.file.empty() && data.answers.empty() && !prepared(); }
};

/// Throws InputError for settings that do not go together.
void check_combination(const StageSettings& settings);

}  // namespace rulegen
