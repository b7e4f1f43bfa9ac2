#pragma once

#include <vector>

#include "rulegen/search/options.hpp"
#include "rulegen/search/problem.hpp"

namespace rulegen {

struct Individual {
  Chromosome chromosome;
  std::int64_t errors = 0;  ///< On the rows; unused with the probe.
  double fidelity = 0;
  double fitness = 0;
  bool immigrant = false;  ///< A migrant that has had no better child yet.
};

/// Fidelity and comprehensibility, and their weighted sum.
class Fitness {
 public:
  Fitness(const Problem& problem, const SearchOptions& options);

  void score_by_rows(Individual& individual, std::int64_t errors) const;
  /// A rule scores when the network gives its class. Copies count once, and a gene with no attribute is no rule.
  void score_by_probe(Individual& individual);

 private:
  struct Verdict {
    std::uint64_t gene = 0;
    bool agrees = false;
  };
  bool network_agrees(const Gene& gene) const;

  const Problem& problem_;
  double weight_;
  std::vector<Verdict> verdicts_;  ///< A population holds few different rules, so most have been probed before.
  std::vector<std::uint64_t> counted_;
};

}  // namespace rulegen
