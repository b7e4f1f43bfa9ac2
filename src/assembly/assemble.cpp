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

/// Finds the rules that decide too few training rows: less than `rules.min_support` of them, or none. A rule that only
/// queries reach describes rows that nobody has seen, and a reader could not check it.
class Support {
 public:
  Support(const Table& table, double min_support)
      : table_(table), least_(std::max(1.0, min_support * static_cast<double>(table.rows))) {
    constexpr std::size_t spread_rows = 8192;
    if (table.rows < 2 * spread_rows || min_support > 0) return;
    std::vector<RowIndex> rows(spread_rows);
    for (std::size_t i = 0; i < spread_rows; ++i) rows[i] = static_cast<RowIndex>(i * table.rows / spread_rows);
    spread_ = table.select(rows);
  }

  /// The weakest of them, if there is one. The number of rules stands for a default that no row reaches.
  std::optional<std::size_t> weakest_rule(const RuleBase& base) const {
    if (base.rules.empty() || (spread_ && !weakest_in(*spread_, base))) return std::nullopt;
    return weakest_in(table_, base);
  }

  RuleBase without_weak_rules(RuleBase base) const {
    while (const auto rule = weakest_rule(base)) {
      if (*rule == base.rules.size()) base.otherwise = base.rules.back().then;
      base.rules.erase(base.rules.begin() + std::min(*rule, base.rules.size() - 1));
    }
    return base;
  }

 private:
  std::optional<std::size_t> weakest_in(const Table& table, const RuleBase& base) const {
    std::vector<std::size_t> rows(base.rules.size() + 1);
    for (const RuleIndex rule : deciding_rules(base, table)) ++rows[rule];
    const auto weakest = std::min_element(rows.begin(), rows.end() - 1);
    if (static_cast<double>(*weakest) < least_) return weakest - rows.begin();
    return rows.back() == 0 ? std::optional(base.rules.size()) : std::nullopt;
  }

  const Table& table_;
  double least_;
  std::optional<Table> spread_;  ///< A few rows of a long table, which mostly settle the question.
};

struct Candidate {
  Simplified simplified;
  bool lost_rules = false;  ///< To the limit on support, so that it no longer gives the classes that it did.
  double merit = 0;         ///< Its fitted fidelity, or any number in the same order.

  std::size_t size() const { return simplified.base.size(); }
};

Candidate candidate_from(const RuleBase& found, const Support& support, const RuleLimits& limits, std::uint64_t steps) {
  const RuleBase supported = support.without_weak_rules(found);
  Candidate candidate{simplify(supported, limits, steps), supported.rules.size() < found.rules.size()};
  // A rule that the simplifier widens takes rows from those below it.
  if (support.weakest_rule(candidate.simplified.base)) candidate.simplified = simplify(supported, limits, 0);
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
  const Support support(table, limits.min_support);
  std::vector<Candidate> candidates(found.size());
  parallel_for(found.size(), [&](std::size_t index) {
    candidates[index] = candidate_from(found[index], support, limits, options.simplify_steps / found.size());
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
  return assembly;
}

}  // namespace rulegen
