#include <algorithm>
#include <utility>

#include "rulegen/logic/containment.hpp"
#include "term_list.hpp"

namespace rulegen {
namespace {

class Tightener {
 public:
  Tightener(TermList& list, const PremiseNotation& notation, Budget& budget)
      : list_(list), terms_(list.terms), notation_(notation), space_(notation.space()), budget_(budget) {}

  bool drop_terms() {
    const std::size_t before = terms_.size();
    for (std::size_t position = before; position-- > 0 && !budget_.spent();) {
      if (idle(position, terms_[position].cube)) terms_.erase(terms_.begin() + position);
    }
    return terms_.size() < before;
  }

  bool drop_premises() {
    bool changed = false;
    for (std::size_t position = 0; position < terms_.size() && !budget_.spent(); ++position) {
      for (const std::size_t variable : space_.active(terms_[position].cube)) changed |= shorten(position, variable);
    }
    list_.end_at_catch_all(space_);
    return changed;
  }

  bool join_terms() {
    const std::size_t before = terms_.size();
    for (std::size_t lower = before; lower-- > 0 && budget_.spend(lower * space_.words());) {
      for (std::size_t upper = 0; upper < lower; ++upper) {
        if (neighbours(terms_[upper], terms_[lower]) && (absorb(upper, lower) || absorb(lower, upper))) break;
      }
    }
    return terms_.size() < before;
  }

 private:
  bool idle(std::size_t position, const Cube& region) { return idle_in(space_, list_, position, region, budget_); }

  /// Gives a term another literal in one variable, if that changes no point's class.
  bool replace(std::size_t position, std::size_t variable, const Cube& replacement) {
    Cube& cube = terms_[position].cube;
    const Cube both = intersection(cube, replacement);
    if (!idle(position, space_.without_literal(supercube(cube, replacement), variable, both))) return false;
    cube = replacement;
    return true;
  }

  bool shorten(std::size_t position, std::size_t variable) {
    if (budget_.spent()) return false;
    return std::ranges::any_of(notation_.shortenings(terms_[position].cube, variable),
                               [&](const Cube& shorter) { return replace(position, variable, shorter); });
  }

  bool neighbours(const Term& one, const Term& other) const {
    return one.then == other.then && space_.count_beyond(one.cube, other.cube) == 1 &&
           space_.count_beyond(supercube(one.cube, other.cube), intersection(one.cube, other.cube)) == 1;
  }

  /// Widens one of two neighbours over the other, and drops that.
  bool absorb(std::size_t keeper, std::size_t other) {
    const Cube original = terms_[keeper].cube;
    const Cube joined = supercube(original, terms_[other].cube);
    const auto widened = space_.variables_beyond(joined, original);
    if (widened.empty() || !notation_.is_term(joined) || !replace(keeper, widened.front(), joined)) return false;
    if (!idle(other, terms_[other].cube)) {
      terms_[keeper].cube = original;
      return false;
    }
    terms_.erase(terms_.begin() + other);
    return true;
  }

  TermList& list_;
  std::vector<Term>& terms_;
  const PremiseNotation& notation_;
  const Space& space_;
  Budget& budget_;
};

}  // namespace

void TermList::end_at_catch_all(const Space& space) {
  const auto catch_all = std::ranges::find(terms, space.everything(), &Term::cube);
  if (catch_all == terms.end()) return;
  otherwise = catch_all->then;
  terms.erase(catch_all, terms.end());
}

bool idle_in(const Space& space, const TermList& list, std::size_t position, const Cube& region, Budget& budget) {
  if (!budget.spend(list.terms.size() * (space.words() + 1) + 100)) return false;
  const std::size_t then = list.terms[position].then;
  CubeList harmless;
  harmless.reserve(list.terms.size());
  for (std::size_t index = 0; index < list.terms.size(); ++index) {
    const Term& term = list.terms[index];
    if (index == position || !space.meet(term.cube, region)) continue;
    if (index < position || term.then == then) {
      harmless.push_back(&term.cube);
    } else if (!covers(space, harmless, intersection(region, term.cube), budget)) {
      return false;
    }
  }
  return list.otherwise == then || covers(space, harmless, region, budget);
}

void tighten(TermList& list, const PremiseNotation& notation, Budget& budget) {
  Tightener tightener(list, notation, budget);
  for (bool changed = true; changed && !budget.spent();) {
    changed = tightener.drop_terms();
    changed |= tightener.drop_premises();
    changed |= tightener.join_terms();
  }
  list.end_at_catch_all(notation.space());
}

}  // namespace rulegen
