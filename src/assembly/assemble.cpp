#include "rulegen/assembly/assemble.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "paper.hpp"
#include "recommend.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "support.hpp"

namespace rulegen {
namespace {

struct Candidate {
  Simplified simplified;
  bool lost_rules = false;  ///< To the limit on support, so that it no longer gives the classes that it did.
  double merit = 0;         ///< Its fitted fidelity, or any number in the same order.

  std::size_t size() const { return simplified.base.size(); }
};

Candidate candidate_from(const RuleBase& found, const Support& support, const FidelityMeasures& fidelity,
                         const RuleLimits& limits, std::uint64_t steps) {
  const RuleBase supported = support.without_weak_rules(found);
  Candidate candidate{simplify(supported, limits, steps), supported.rules.size() < found.rules.size()};
  // A rule that the simplifier widens takes rows from those below it, and a standalone one may no longer keep its
  // promise.
  const RuleBase& simplified = candidate.simplified.base;
  if (!support.suffices(simplified) || (found.standalone() && fidelity.fitted(simplified) < 0))
    candidate.simplified = simplify(supported, limits, 0);
  return candidate;
}

/// The smallest members, which people read, get the same share of the budget however long the front is.
std::uint64_t steps_for(std::size_t index, std::size_t members, std::uint64_t steps) {
  constexpr std::size_t usual_members = 64;
  return steps /
         (index < usual_members ? std::min(members, usual_members) : std::max(members - usual_members, usual_members));
}

/// Those that beat every smaller one and every other of their size.
std::vector<Simplified> unbeaten(std::vector<Candidate> candidates) {
  std::ranges::stable_sort(candidates, {}, [](const Candidate& one) { return std::pair(one.size(), -one.merit); });
  std::vector<Simplified> front;
  double best = -1;
  for (Candidate& candidate : candidates) {
    if (candidate.merit <= best && !front.empty()) continue;
    best = candidate.merit;
    front.push_back(std::move(candidate.simplified));
  }
  return front;
}

std::vector<Simplified> front_of(std::span<const RuleBase> found, const Table& table, const FidelityMeasures& fidelity,
                                 const RuleLimits& limits, const AssemblyOptions& options) {
  const Support support(table, limits.min_support);
  std::vector<Candidate> candidates(found.size());
  parallel_for(found.size(), [&](std::size_t index) {
    candidates[index] =
        candidate_from(found[index], support, fidelity, limits, steps_for(index, found.size(), options.simplify_steps));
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
  recommend(assembly, fidelity, training.independent_rows, options);
  warn_of_limit(assembly, fidelity, training.classes.size(), limits);
  return assembly;
}

}  // namespace rulegen
