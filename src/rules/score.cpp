#include "rulegen/rules/score.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

/// `side` is -1 for the lower end and 1 for the upper.
double wilson_end(Share share, double side) {
  constexpr double z = 1.959963984540054;
  const auto rows = static_cast<double>(share.rows);
  const double p = share.value();
  const double spread = z * std::sqrt(p * (1 - p) / rows + z * z / (4 * rows * rows));
  return (p + z * z / (2 * rows) + side * spread) / (1 + z * z / rows);
}

std::vector<Score> scored_at_once(std::span<const RuleBase> bases, const Table& table,
                                  std::span<const std::string> classes, Reference reference, Detail detail) {
  Scorer scorer(bases, classes, detail);
  scorer.add(table, reference);
  return scorer.scores();
}

}  // namespace

double Share::low() const { return hits == 0 ? 0 : wilson_end(*this, -1); }

double Share::high() const { return hits == rows ? 1 : wilson_end(*this, 1); }

Score score_rules(const RuleBase& base, const Table& table, std::span<const std::string> classes, Reference reference) {
  return scored_at_once({&base, 1}, table, classes, reference, Detail::confusions).front();
}

std::vector<Score> score_front(std::span<const RuleBase> front, const Table& table,
                               std::span<const std::string> classes, Reference reference) {
  return scored_at_once(front, table, classes, reference, Detail::totals);
}

Confusion confusion(const RuleBase& base, const Score& score, std::vector<std::uint64_t> RuleScore::*actual) {
  std::vector<std::string> names(score.classes.size());
  std::ranges::transform(score.classes, names.begin(), &ClassScore::name);
  const std::vector<ClassId> predicted = rule_classes(base, names);

  Confusion matrix(names.size(), std::vector<std::uint64_t>(names.size()));
  for (std::size_t rule = 0; rule < predicted.size(); ++rule) {
    const std::vector<std::uint64_t>& counts = score.rules[rule].*actual;
    for (std::size_t of = 0; of < counts.size(); ++of) matrix[of][predicted[rule]] += counts[of];
  }
  return matrix;
}

}  // namespace rulegen
