#include "premise_notation.hpp"

#include <algorithm>
#include <utility>

namespace rulegen {

std::size_t PremiseNotation::price(const Cube& term) const {
  std::size_t total = 0;
  for (const std::size_t variable : space_.active(term)) total += encoding_.shape(term, variable).size();
  return total;
}

bool PremiseNotation::is_term(const Cube& cube) const {
  const auto writable = [&](std::size_t variable) { return encoding_.shape(cube, variable).writable(); };
  return std::ranges::all_of(space_.active(cube), writable) && price(cube) <= max_premises_;
}

Cover PremiseNotation::terms_within(const Cube& prime, Budget& budget) const {
  Cover terms{prime};
  for (const std::size_t variable : space_.active(prime)) {
    const bool numeric = encoding_.shape(prime, variable).numeric;
    const Cover literals = numeric ? ranges_within(prime, variable) : lists_within(prime, variable, budget);
    if (!budget.spend(terms.size() * literals.size() * steps_to_store(space_))) return {};
    Cover combined;
    for (const Cube& term : terms) {
      for (const Cube& literal : literals) combined.push_back(space_.with_literal(term, variable, literal));
    }
    terms = std::move(combined);
  }
  std::erase_if(terms, [&](const Cube& term) { return price(term) > max_premises_; });
  return terms;
}

Cover PremiseNotation::ranges_within(const Cube& prime, std::size_t variable) const {
  const LiteralShape shape = encoding_.shape(prime, variable);
  if (shape.writable() && shape.size() == 1) return {prime};
  const Cube bare = without_values(prime, variable);
  Cover ranges;
  if (shape.missing) ranges.push_back(bare);
  for (std::size_t first = 0, end = 0; first < shape.states; first = ++end) {
    while (end < shape.states && space_.allows(prime, variable, end)) ++end;
    if (end > first) ranges.push_back(toggled(bare, variable, first, end));
  }
  return ranges;
}

Cover PremiseNotation::lists_within(const Cube& prime, std::size_t variable, Budget& budget) const {
  const LiteralShape shape = encoding_.shape(prime, variable);
  if (shape.size() == 1) return {prime};
  std::vector<std::pair<Cube, std::size_t>> subsets{{without_values(prime, variable), 0}};
  for (std::size_t state = 0; state + 1 < shape.states; ++state) {
    if (!space_.allows(prime, variable, state) || !budget.spend(subsets.size() * steps_to_store(space_))) continue;
    for (std::size_t index = 0, count = subsets.size(); index < count; ++index) {
      const std::size_t size = subsets[index].second + 1;
      if (size < shape.size()) subsets.emplace_back(toggled(subsets[index].first, variable, state, state + 1), size);
    }
  }
  Cover lists{prime};
  for (auto& [list, size] : subsets) {
    if (size > 0 || shape.missing) lists.push_back(std::move(list));
  }
  return lists;
}

Cover PremiseNotation::shortenings(const Cube& term, std::size_t variable) const {
  Cover shorter{space_.raised(term, variable)};
  const LiteralShape shape = encoding_.shape(term, variable);
  if (shape.size() == 1) return shorter;
  if (shape.numeric) {
    shorter.push_back(toggled(term, variable, 0, shape.first));
    shorter.push_back(toggled(term, variable, shape.last + 1, shape.states));
    return shorter;
  }
  for (std::size_t state = 0; state + 1 < shape.states; ++state) {
    const bool listed = space_.allows(term, variable, state) == shape.bounded_above();
    if (listed) shorter.push_back(toggled(term, variable, state, state + 1));
  }
  return shorter;
}

std::optional<Cube> PremiseNotation::without_or_missing(const Cube& term, std::size_t variable) const {
  const LiteralShape shape = encoding_.shape(term, variable);
  if (!shape.missing || shape.allowed == 0 || shape.allowed == shape.states) return std::nullopt;
  return toggled(term, variable, shape.states, shape.states + 1);
}

Cube PremiseNotation::toggled(Cube cube, std::size_t variable, std::size_t first, std::size_t end) const {
  for (std::size_t state = first; state < end; ++state) space_.toggle(cube, variable, state);
  return cube;
}

Cube PremiseNotation::without_values(const Cube& cube, std::size_t variable) const {
  const std::size_t missing_state = space_.states(variable) - 1;
  return space_.without_literal(cube, variable,
                                toggled(space_.everything(), variable, missing_state, missing_state + 1));
}

}  // namespace rulegen
