#pragma once

#include <optional>

#include "population.hpp"

namespace rulegen {

/// The genetic algorithm of MC-RULEGEN as published, which `search.fitness: probe` selects. A chromosome is a set of
/// rules in no order, and no row of the table is looked at: each rule is put to the network as if it were a row.
/// operators.cpp has the crossover, the mutation and the roulette; docs/method.md sets all of it beside the paper.
class PaperPopulation final : public Population {
 public:
  PaperPopulation(const Problem& problem, const SearchOptions& options);

  Individual empty_individual() override;
  void breed(std::uint64_t allowance) override;
  /// The paper's fitness. Copies of a rule count once, and a gene with no attribute is no rule.
  void score(Individual& individual) override;
  bool evaluate(Individual& individual) override;
  /// Only the fittest ever, since rules in no order have no front.
  std::span<const Individual> results() const override { return {&*fittest_, 1}; }
  const Individual& best_within(std::size_t /*size*/) const override { return *fittest_; }

 private:
  struct Verdict {
    std::uint64_t gene = 0;
    bool agrees = false;
  };

  bool network_agrees(const Gene& gene) const;

  std::optional<Individual> fittest_;
  std::vector<Verdict> verdicts_;  ///< A population holds few different rules, so most have been probed before.
  std::vector<std::uint64_t> counted_;
};

}  // namespace rulegen
