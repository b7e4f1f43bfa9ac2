#include "rulegen/rules/score.hpp"

#include <algorithm>

#include "rulegen/rules/evaluator.hpp"

namespace rulegen {
namespace {

std::vector<Score> scored_at_once(std::span<const RuleBase> bases, const Table& table,
                                  std::span<const std::string> classes, const Reference& reference, Detail detail) {
  Scorer scorer(bases, classes, detail);
  scorer.add(table, reference);
  return scorer.scores();
}

}  // namespace

Score score_rules(const RuleBase& base, const Table& table, std::span<const std::string> classes,
                  const Reference& reference) {
  return scored_at_once({&base, 1}, table, classes, reference, Detail::confusions).front();
}

std::vector<Score> score_front(std::span<const RuleBase> front, const Table& table,
                               std::span<const std::string> classes, const Reference& reference) {
  return scored_at_once(front, table, classes, reference, Detail::totals);
}

Confusion confusion(const RuleBase& base, const Score& score, std::vector<std::uint64_t> RuleScore::*actual) {
  std::vector<std::string> names(score.classes.size());
  std::ranges::transform(score.classes, names.begin(), &ClassScore::name);
  const std::vector<ClassId> predicted = rule_classes(base, names);

  Confusion matrix(names.size(), std::vector<std::uint64_t>(names.size()));
  for (std::size_t rule = 0; rule < predicted.size(); ++rule) {
    if (predicted[rule] < 0) continue;
    const std::vector<std::uint64_t>& counts = score.rules[rule].*actual;
    for (std::size_t of = 0; of < counts.size(); ++of) matrix[of][predicted[rule]] += counts[of];
  }
  return matrix;
}

}  // namespace rulegen
