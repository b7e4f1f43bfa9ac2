#pragma once

#include <cstddef>
#include <cstdint>

#include "rulegen/core/settings.hpp"

namespace rulegen {

enum class RuleSelection { front, paper };

/// The `rules.` settings that turn the search's result into the final rule bases.
struct AssemblyOptions {
  RuleSelection selection;
  double tolerance;
  std::size_t max_recommended;  ///< 0: chosen from the number of classes.
  double min_fidelity;          ///< 0: none asked for.
  double maxaccuracy;
  std::size_t prem;
  std::uint64_t simplify_steps;

  void declare(SettingTable& table);
};

}  // namespace rulegen
