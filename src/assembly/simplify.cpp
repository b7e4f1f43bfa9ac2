#include "rulegen/assembly/simplify.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "rulegen/assembly/equivalence.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "term_list.hpp"

namespace rulegen {
namespace {

/// A rule base in the simplifier's terms, and the way back.
class Translation {
 public:
  explicit Translation(const RuleBase& base) : base_(base), encoding_(base) {
    list_.terms.reserve(base.rules.size());
    for (const Rule& rule : base.rules) list_.terms.push_back({encoding_.cube_of(rule), class_number(rule.then)});
    list_.otherwise = class_number(base.otherwise);
  }

  const RuleEncoding& encoding() const { return encoding_; }

  /// Without the rules that can never hold or that follow one that always does.
  TermList list() const {
    TermList list = list_;
    std::erase_if(list.terms, [&](const Term& term) { return encoding_.holds_on_no_row(term.cube); });
    list.end_at_catch_all(encoding_.space());
    return list;
  }

  Simplified result_of(const TermList& list, bool proven_minimal) const {
    Simplified result{{.otherwise = classes_[list.otherwise], .scores = base_.scores},
                      {base_.rules.size(), base_.size()}};
    result.changes.proven_minimal = proven_minimal;
    std::vector<bool> kept(base_.rules.size());
    for (const Term& term : list.terms) {
      if (encoding_.holds_on_no_row(term.cube)) continue;
      const Rule& rule = result.base.rules.emplace_back(Rule{encoding_.premises_of(term.cube), classes_[term.then]});
      std::size_t source = 0;
      const auto same = [&] { return list_.terms[source] == term && base_.rules[source].size() == rule.size(); };
      while (source < kept.size() && (kept[source] || !same())) ++source;
      if (source < kept.size()) {
        kept[source] = true;
      } else {
        result.changes.added.push_back(rule);
      }
    }
    for (std::size_t index = 0; index < kept.size(); ++index) {
      if (!kept[index]) result.changes.removed.push_back(base_.rules[index]);
    }
    result.base.drop_unused_scores();
    return result;
  }

 private:
  std::size_t class_number(const Conclusion& conclusion) {
    const auto number = static_cast<std::size_t>(std::ranges::find(classes_, conclusion) - classes_.begin());
    if (number == classes_.size()) classes_.push_back(conclusion);
    return number;
  }

  const RuleBase& base_;
  RuleEncoding encoding_;
  std::vector<Conclusion> classes_;
  TermList list_;
};

/// The exact pass needs about this many steps or more, so with fewer it would only use them up.
bool exact_pass_affordable(const TermList& list, const Notation& notation, const Budget& budget) {
  double premises = 0;
  for (const Term& term : list.terms) premises += static_cast<double>(notation.price(term.cube));
  return std::pow(premises, 4) <= static_cast<double>(budget.left());
}

Simplified simplify_unchecked(const RuleBase& base, const RuleLimits& limits, std::uint64_t steps) {
  // A limit that the input exceeds already is widened to it.
  std::size_t max_premises = limits.max_premises;
  for (const Rule& rule : base.rules) max_premises = std::max(max_premises, rule.size());
  const std::size_t max_rules = std::max(limits.max_rules, base.rules.size());

  const Translation translation(base);
  const PremiseNotation notation(translation.encoding(), max_premises);
  Budget budget(steps);
  TermList list = translation.list();
  tighten(list, notation, budget);
  const bool proven = exact_pass_affordable(list, notation, budget) && minimize_runs(list, notation, max_rules, budget);
  return translation.result_of(list, proven);
}

Simplified simplify_list(const RuleBase& base, const RuleLimits& limits, std::uint64_t steps) {
  constexpr std::uint64_t least_check = 100'000'000;
  Simplified result = simplify_unchecked(base, limits, steps);
  Equivalence verdict = check_equivalence(base, result.base, std::max(steps, least_check));
  if (verdict == Equivalence::undecided) {
    // No result leaves unchecked. Rules that are only written more briefly can always be checked.
    result = simplify_unchecked(base, limits, 0);
    verdict = check_equivalence(base, result.base, 0);
  }
  if (verdict != Equivalence::same) throw std::logic_error("the simplifier changed the meaning of a rule base");
  // An empty `not_in` list counts nothing, while `present`, which it means, counts one.
  if (result.base.size() > base.size()) return {base, {base.rules.size(), base.size()}};
  return result;
}

/// Each class's rules are a list with one conclusion, whose rows must stay as they are.
Simplified simplify_standalone(const RuleBase& base, const RuleLimits& limits, std::uint64_t steps) {
  Simplified result{{{}, {}, Reading::standalone, base.scores}, {.proven_minimal = true}};
  const std::vector<std::string> classes = classes_of(base);
  for (const std::string& name : classes) {
    RuleBase own{.scores = base.scores};
    std::ranges::copy_if(base.rules, std::back_inserter(own.rules),
                         [&](const Rule& rule) { return rule.then == name; });
    Simplified part = simplify_list(own, limits, steps / classes.size());
    if (part.base.otherwise == name) part.base.rules = {{{}, name}};
    std::ranges::move(part.base.rules, std::back_inserter(result.base.rules));
    result.changes.add(part.changes);
  }
  result.changes.premises_before = base.size();
  result.base.drop_unused_scores();
  return result;
}

}  // namespace

void Simplification::add(const Simplification& part) {
  rules_before += part.rules_before;
  premises_before += part.premises_before;
  removed.insert(removed.end(), part.removed.begin(), part.removed.end());
  added.insert(added.end(), part.added.begin(), part.added.end());
  proven_minimal = proven_minimal && part.proven_minimal;
}

Simplified simplify(const RuleBase& base, const RuleLimits& limits, std::uint64_t steps) {
  return (base.standalone() ? simplify_standalone : simplify_list)(base, limits, steps);
}

}  // namespace rulegen
