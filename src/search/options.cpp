#include "rulegen/search/options.hpp"

#include "rulegen/core/error.hpp"

namespace rulegen {

void SearchOptions::declare(SettingTable& table) {
  table.number("search.population", population, 4, {2, 4096}, "Chromosomes on each island.");
  table.choice("search.fitness", fitness, FitnessKind::rows, {"rows", "probe"},
               "How fidelity is scored: by the rows on which rules and network agree, or, as in the paper, by passing "
               "each rule through the network.");
  table.number("search.comprehensibility", comprehensibility, 0.05, {0, 1},
               "The weight of few, short rules against fidelity, wherever chromosomes of any size are ranked by one "
               "fitness. Survival by the front does not need it.");
  table.choice("search.start", start, FirstPopulation::empty, {"empty", "truth_table"},
               "The first population: no rules, or random lines of the truth table with random classes.");
  table.number("search.genes", genes, 15, {1, 2048},
               "Rules in a chromosome drawn from the truth table, and the most that position mutation makes.");
  table.choice("search.selection", selection, Selection::niche, {"niche", "roulette", "tournament"},
               "How parents are chosen: each place in the population breeds from its own chromosome or from the front "
               "near its size; in proportion to fitness; or the fitter of two.");
  table.choice("search.crossover", crossover, Crossover::rules, {"rules", "one_point"},
               "Take whole rules from the other parent, or cut both strings of genes at one position.");
  table.number("search.crossover_rate", crossover_rate, 0.3, {0, 1}, "The share of children that have two parents.");
  table.choice("search.mutation", mutation, Mutation::guided, {"guided", "position"},
               "Change rules where they are wrong, or redraw one position of one gene.");
  table.number("search.mutation_rate", mutation_rate, 1, {0, 1},
               "The share of children that are mutated. Guided mutation spares those that crossover has changed.");
  table.flag("search.improve", improve, true, "Improve each child locally: its thresholds, premises and default.");
  table.choice("search.survival", survival, Survival::front, {"front", "generational"},
               "A child competes with a chromosome of about its size, or the children replace all but the elite.");
  table.number("search.elite", elite, 1, {0, 4095}, "With generational survival, the fittest that live on.");
  table.flag("search.specialise", specialise, true,
             "With survival by the front, each island works on its own range of sizes instead of on all.");
}

void SearchOptions::check() const {
  const bool uses_rows = mutation == Mutation::guided || improve || survival == Survival::front;
  if (fitness == FitnessKind::probe && uses_rows) {
    throw InputError(
        "search.fitness: probe does not look at rows, so it needs search.mutation: position, search.improve: false and "
        "search.survival: generational");
  }
  if (survival == Survival::generational && elite >= population) {
    throw InputError("search.elite: {} leaves no room for children in a population of {}", elite, population);
  }
}

}  // namespace rulegen
