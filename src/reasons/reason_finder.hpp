#pragma once

#include <boost/container_hash/hash.hpp>
#include <memory>
#include <unordered_map>
#include <vector>

#include "located_row.hpp"
#include "rule_states.hpp"
#include "rulegen/reasons/explainer.hpp"

namespace rulegen::reasons {

/// Finds a row's reason in two steps. The first is quick: it takes a rule that holds, and adds few cells on which the
/// rules that could overrule it fail. That is an implicant, and many rows have the same. The second widens it to a
/// prime implicant, which takes proofs and is therefore remembered. For one thread.
class ReasonFinder {
 public:
  explicit ReasonFinder(const RuleStates& rules);

  const std::shared_ptr<const Reason>& find(const LocatedRow& row);

 private:
  /// A variable, and the rules that the implicant has fail on it.
  struct Exclusion {
    std::size_t variable;
    RuleSet rules;
  };
  struct CubeHash {
    std::size_t operator()(const Cube& cube) const { return boost::hash_range(cube.begin(), cube.end()); }
  };
  using Reasons = std::unordered_map<Cube, std::shared_ptr<const Reason>, CubeHash>;

  Cube implicant(const LocatedRow& row);
  std::size_t exclude_rivals(std::size_t rule, const LocatedRow& row, std::size_t most);
  void narrow(Cube& cube, const Exclusion& exclusion, std::size_t state) const;

  Cube prime(Cube cube, std::size_t decider) const;
  void widen(Cube& cube, std::size_t variable, std::size_t decider) const;
  bool forces(const Cube& region, const RuleSet& meeting, std::size_t decider) const;

  const RuleStates& rules_;
  std::vector<RuleSet> rivals_;          ///< For each rule, those that can overrule it.
  std::vector<bool> speaks_of_missing_;  ///< For each variable, whether a premise of some rule holds on a missing cell.
  std::vector<Exclusion> tried_, best_;
  Reasons of_implicant_, of_prime_;
};

}  // namespace rulegen::reasons
