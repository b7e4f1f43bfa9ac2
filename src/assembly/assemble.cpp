#include "rulegen/assembly/assemble.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "paper.hpp"
#include "recommend.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/rules/score.hpp"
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

/// The search saw only some of a long table's rows, and none of those kept for validation. Standalone rules that fall
/// short of their promise on the whole table leave the front, so that none is ever shown with less.
void drop_broken_promises(std::vector<Candidate>& candidates, const ClassifiedRows& training, double min_agreement) {
  std::vector<RuleBase> bases(candidates.size());
  std::ranges::transform(candidates, bases.begin(), [](const Candidate& one) { return one.simplified.base; });
  const std::vector<Score> scores = score_front(bases, training.table, training.classes,
                                                {.answers = training.row_classes, .weights = training.weights});
  const auto falls_short = [&](const Share& share) { return share.known() && share.value() < min_agreement - 1e-12; };
  for (std::size_t i = candidates.size(); i-- > 0;) {
    const auto rules = std::span(scores[i].rules).first(bases[i].rules.size());
    const bool broken = falls_short(scores[i].fidelity) || std::ranges::any_of(rules, [&](const RuleScore& rule) {
                          return falls_short(rule.alone.precision);
                        });
    if (broken) candidates.erase(candidates.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

std::vector<Simplified> front_of(std::span<const RuleBase> found, const ClassifiedRows& training,
                                 const FidelityMeasures& fidelity, const RuleLimits& limits,
                                 const AssemblyOptions& options) {
  const Support support(training.table, limits.min_support);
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
  if (limits.standalone) drop_broken_promises(candidates, training, limits.min_agreement);
  return unbeaten(std::move(candidates));
}

}  // namespace

Assembly assemble(std::span<const RuleBase> found, const ClassifiedRows& training, const FidelityMeasures& fidelity,
                  const RuleLimits& limits, const AssemblyOptions& options) {
  if (found.empty()) throw std::invalid_argument("there is no rule base to assemble");
  Assembly assembly;
  if (options.selection == RuleSelection::paper) {
    PaperChoice choice = choose_as_in_paper(found.back().rules, training, limits, options);
    assembly.front = front_of(choice.lists, training, fidelity, limits, options);
    assembly.paper_changes = std::move(choice.changes);
    assembly.warnings = std::move(choice.warnings);
    assembly.paper_rules = std::move(choice.rules);
  } else {
    if (found.front().size() > 0) throw std::invalid_argument("a front must start with the empty rule base");
    assembly.front = front_of(found, training, fidelity, limits, options);
  }
  recommend(assembly, fidelity, training.independent_rows, options);
  if (limits.standalone && assembly.front.size() == 1) {
    assembly.warnings.emplace_back("No rule can promise rules.min_agreement on a table of this size; try a lower one.");
  }
  warn_of_limit(assembly, fidelity, training.classes.size(), limits);
  return assembly;
}

}  // namespace rulegen
