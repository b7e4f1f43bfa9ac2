#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rulegen/core/random.hpp"
#include "rulegen/rules/rule_base.hpp"
#include "rulegen/search/chromosome.hpp"
#include "rulegen/search/options.hpp"
#include "rulegen/search/problem.hpp"

namespace rulegen {

class Population;

struct IslandPlace {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// Totals since generation 0.
struct IslandCounts {
  std::uint64_t generation = 0;
  std::uint64_t work = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t migrants_accepted = 0;
  std::uint64_t migrants_improved = 0;  ///< Accepted migrants that later had a better child here.

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& generation& work& evaluations& migrants_accepted& migrants_improved;
  }
};

struct IslandStatus {
  IslandCounts counts;
  double best_fitness = 0;   ///< 0 to 1.
  double mean_fitness = 0;   ///< Over the population.
  double best_fidelity = 0;  ///< On the sample.
  double diversity = 0;      ///< The share of the population's rules that are distinct.
  /// The best fidelity within 1, 2, 4, ... premises, and last within the limit. The mean of these, after taking the
  /// best of all islands at each size, is the quality of a front.
  std::vector<float> front_profile;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& counts& best_fitness& mean_fitness& best_fidelity& diversity& front_profile;
  }
};

/// A rule base with its score on the sample.
struct Found {
  RuleBase base;
  double fidelity = 0;
  double fitness = 0;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& base& fidelity& fitness;
  }
};

/// An island in the users' terms. An island made from it goes on exactly as the saved one would have.
struct IslandState {
  std::vector<RuleBase> population;
  std::vector<std::uint8_t> immigrant;  ///< For each of the population: 1 for a migrant not yet improved on.
  std::vector<RuleBase> front;
  Random random;
  IslandCounts counts;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& population& immigrant& front& random& counts;
  }
};

/// One subpopulation, and all that the rest of the program sees of the genetic algorithm. Everything that it does
/// follows from the problem, its options, place and seed, and the migrants that it is given, so it can run on any rank
/// or thread.
class Island {
 public:
  Island(const Problem& problem, const SearchOptions& options, IslandPlace place, std::uint64_t seed);
  Island(const Problem& problem, const SearchOptions& options, IslandPlace place, const IslandState& state);
  Island(Island&&) noexcept;
  Island& operator=(Island&&) noexcept;
  ~Island();

  /// One generation.
  void evolve();
  /// Copies of up to `count` chromosomes.
  std::vector<Chromosome> emigrants(std::size_t count, Emigrants choice);
  /// Scores migrants in random order, until half the work of the `interval` generations before the next ones is spent.
  void receive_migrants(std::vector<Chromosome> migrants, Replaced choice, std::uint64_t interval);

  IslandStatus status() const;
  /// The best rule base at each size that beats all smaller ones, from the empty one up. With the probe fitness, whose
  /// rules are not a list, only the fittest chromosome.
  std::vector<Found> front() const;
  IslandState save() const;

 private:
  std::unique_ptr<Population> population_;
};

/// The work that one generation of such an island is granted. It is known beforehand and an island carries any excess
/// over, so a cap on work is a cap on generations that ranks need not discuss. A unit takes about a nanosecond.
std::uint64_t work_per_generation(const Problem& problem, const SearchOptions& options);

/// One front from several, of the kind that Island::front gives. Of equals, the earlier stays.
std::vector<Found> merge_fronts(std::span<const std::vector<Found>> fronts, FitnessKind fitness);

}  // namespace rulegen
