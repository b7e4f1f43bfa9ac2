#pragma once

#include <cstddef>

#include "rulegen/core/settings.hpp"

namespace rulegen {

enum class FitnessKind { rows, probe };
enum class FirstPopulation { empty, truth_table };
enum class Selection { niche, roulette, tournament };
enum class Crossover { rules, one_point };
enum class Mutation { guided, position };
enum class Survival { front, generational };

/// The `search.` settings of the genetic algorithm, in which islands may differ.
struct SearchOptions {
  std::size_t population;
  FitnessKind fitness;
  double comprehensibility;
  FirstPopulation start;
  std::size_t genes;
  Selection selection;
  Crossover crossover;
  double crossover_rate;
  Mutation mutation;
  double mutation_rate;
  bool improve;
  Survival survival;
  std::size_t elite;
  bool specialise;

  void declare(SettingTable& table);
  /// Whether anything treats a chromosome as the paper's string of attributes.
  bool has_paper_operator() const {
    return fitness == FitnessKind::probe || start == FirstPopulation::truth_table ||
           crossover == Crossover::one_point || mutation == Mutation::position;
  }
  /// Throws InputError for settings that cannot go together.
  void check() const;
};

enum class Emigrants { best, tournament, random };
enum class Replaced { worst, random, similar };

}  // namespace rulegen
