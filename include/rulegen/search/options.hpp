#pragma once

#include <cstddef>

#include "rulegen/core/settings.hpp"

namespace rulegen {

enum class FitnessKind { rows, probe };

/// The `search.` settings of the genetic algorithm, in which islands may differ.
struct SearchOptions {
  std::size_t population;
  FitnessKind fitness;
  double crossover_rate;
  double mutation_rate;

  void declare(SettingTable& table);
};

enum class Emigrants { best, tournament, random };
enum class Replaced { worst, random, similar };

}  // namespace rulegen
