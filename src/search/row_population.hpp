#pragma once

#include "front.hpp"
#include "niches.hpp"
#include "population.hpp"
#include "rulegen/search/evaluator.hpp"

namespace rulegen {

/// The default population, whose chromosomes are scored on the sample's rows. Beside its members it keeps a front, the
/// best chromosome of each size, so that one search answers every size at once. breeding.cpp makes its children.
class RowPopulation final : public Population {
 public:
  RowPopulation(const Problem& problem, const SearchOptions& options, IslandPlace place);

  Individual empty_individual() override;
  void breed(std::uint64_t allowance) override;
  void score(Individual& individual) override;
  bool evaluate(Individual& individual) override;
  std::span<const Individual> results() const override;
  const Individual& best_within(std::size_t size) const override { return front.within(size); }
  /// With survival by the front, chromosomes of different sizes compare by their distance from it.
  double standing(const Individual& individual) const override;
  bool suits(std::size_t slot, std::size_t size) const override;
  std::vector<Chromosome> emigrants(std::size_t count, Emigrants choice) override;
  void count_work() override { counts.work += evaluator.take_work(); }

  bool by_front() const { return options.survival == Survival::front; }
  /// Fills in the fidelity and the fitness that go with this loss.
  void set_loss(Individual& individual, std::int64_t loss) const;

  const Niches niches;
  Evaluator evaluator;
  Front front;
};

}  // namespace rulegen
