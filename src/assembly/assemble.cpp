#include "rulegen/assembly/assemble.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "paper.hpp"
#include "recommend.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

/// The rule that decides the fewest rows, if that is less than `min_support` of them.
std::optional<std::size_t> weakest_rule(const RuleBase& base, const Table& table, double min_support) {
  if (min_support == 0 || base.rules.empty()) return std::nullopt;
  std::vector<std::size_t> rows(base.rules.size() + 1);
  for (const RuleIndex rule : deciding_rules(base, table)) ++rows[rule];
  const auto weakest = std::min_element(rows.begin(), rows.end() - 1);
  if (static_cast<double>(*weakest) / static_cast<double>(table.rows) >= min_support) return std::nullopt;
  return weakest - rows.begin();
}

struct Candidate {
  Simplified simplified;
  bool lost_rules = false;  ///< To the limit on support, so that it no longer gives the classes that it did.
  double merit = 0;         ///< Its fitted fidelity, or any number in the same order.

  std::size_t size() const { return simplified.base.size(); }
};

Candidate candidate_from(const RuleBase& found, const Table& table, const RuleLimits& limits, std::uint64_t steps) {
  const auto weakest = [&](const RuleBase& base) { return weakest_rule(base, table, limits.min_support); };
  Candidate candidate{simplify(found, limits, steps)};
  if (!weakest(candidate.simplified.base)) return candidate;

  RuleBase supported = found;
  while (const auto rule = weakest(supported)) supported.rules.erase(supported.rules.begin() + *rule);
  candidate = {simplify(supported, limits, steps), supported.rules.size() < found.rules.size()};
  // A rule that the simplifier widens takes rows from those below it.
  if (weakest(candidate.simplified.base)) candidate.simplified = simplify(supported, limits, 0);
  return candidate;
}

/// Those that beat every smaller one and every other of their size.
std::vector<Simplified> unbeaten(std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, {}, [](const Candidate& one) { return std::pair(one.size(), -one.merit); });
  std::vector<Simplified> front;
  double best = -1;
  for (Candidate& candidate : candidates) {
    if (candidate.merit <= best) continue;
    best = candidate.merit;
    front.push_back(std::move(candidate.simplified));
  }
  return front;
}

std::vector<Simplified> front_of(std::span<const RuleBase> found, const Table& table, const FidelityMeasures& fidelity,
                                 const RuleLimits& limits, const AssemblyOptions& options) {
  std::vector<Candidate> candidates(found.size());
  parallel_for(found.size(), [&](std::size_t index) {
    candidates[index] = candidate_from(found[index], table, limits, options.simplify_steps / found.size());
    candidates[index].merit = static_cast<double>(index);
  });
  // Simplifying changes no row's class, so the search's order of fidelity holds unless rules were lost.
  if (options.selection == RuleSelection::paper || std::ranges::any_of(candidates, &Candidate::lost_rules)) {
    parallel_for(candidates.size(), [&](std::size_t index) {
      candidates[index].merit = fidelity.fitted(candidates[index].simplified.base);
    });
  }
  return unbeaten(std::move(candidates));
}

}  // namespace

Assembly assemble(std::span<const RuleBase> found, const ClassifiedRows& training, const FidelityMeasures& fidelity,
                  const RuleLimits& limits, const AssemblyOptions& options) {
  if (found.empty()) throw std::invalid_argument("there is no rule base to assemble");
  Assembly assembly;
  if (options.selection == RuleSelection::paper) {
    PaperChoice choice = choose_as_in_paper(found.back().rules, training, limits, options);
    assembly.front = front_of(choice.lists, training.table, fidelity, limits, options);
    assembly.paper_changes = std::move(choice.changes);
    assembly.warnings = std::move(choice.warnings);
    assembly.paper_rules = std::move(choice.rules);
  } else {
    if (found.front().size() > 0) throw std::invalid_argument("a front must start with the empty rule base");
    assembly.front = front_of(found, training.table, fidelity, limits, options);
  }
  recommend(assembly, fidelity, training.table.rows, options);
  return assembly;
}

}  // namespace rulegen
