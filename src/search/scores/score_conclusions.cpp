#include "scores/score_conclusions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "rulegen/data/thresholds.hpp"
#include "scores/score_editor.hpp"
#include "scores/sums.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

/// A fit has at least this many examples, so many more for each premise, and by chance up to so many times that.
constexpr double least_number_examples = 1000;
constexpr double number_examples_per_premise = 60;
constexpr double number_examples_spread = 3;

/// About `count` of the rows that the rules with this conclusion decide.
Examples examples_of(const Editing& editing, ClassId conclusion, double count) {
  Draft& draft = editing.draft;
  Evaluator& evaluator = draft.evaluator();
  const BitRows& rows = evaluator.rows();
  const std::span<const Scratch> covers = draft.covers(draft.genes());
  evaluator.start();
  for (std::size_t position = covers.size(); position-- > 0;) {
    evaluator.add(covers[position].operand());
    evaluator.end_step(draft.conclusion(position) == conclusion);
  }
  evaluator.add(rows.padding());
  evaluator.end_step(false);
  const Scratch decided = evaluator.scratch();
  const Tally all =
      evaluator.run(draft.chromosome().otherwise == conclusion, rows.all(), rows.weights(), decided.get());

  // Words are drawn by weight, so that the table's own rows, which weigh most, are all among the examples.
  Examples examples{.logistic = false};
  double due = editing.random.unit();
  for (std::size_t word = 0; word < rows.words() && all.rows > 0; ++word) {
    const auto weight = static_cast<double>(rows.weights()[word]);
    const double chance = std::min(1.0, count * weight / static_cast<double>(all.weight));
    if ((due += chance) < 1) continue;
    due -= 1;
    for (Word bits = decided.get()[word]; bits != 0; bits &= bits - 1) {
      examples.rows.push_back(word * 64 + std::countr_zero(bits));
      examples.targets.push_back(rows.numbers()[examples.rows.back()]);
      examples.weights.push_back(static_cast<float>(weight / chance));
      examples.intercept_of.push_back(0);
    }
  }
  return examples;
}

/// Mostly the largest score, where there is most to gain; but any conclusion may become a score.
std::size_t choose_position(const Draft& draft, Random& random) {
  const auto size_at = [&](std::size_t position) {
    return draft.chromosome().slots[slot_of(draft.conclusion(position))].size();
  };
  std::size_t chosen = random.chance(0.3) ? draft.genes() : random.below(draft.genes() + 1);
  for (std::size_t tries = random.below(2 * draft.genes() + 1); tries > 0; --tries) {
    if (const std::size_t other = random.below(draft.genes() + 1); size_at(other) > size_at(chosen)) chosen = other;
  }
  return chosen;
}

}  // namespace

void mutate_score_conclusions(const Editing& editing, std::ptrdiff_t wanted) {
  Draft& draft = editing.draft;
  Random& random = editing.random;
  // Now and then the score takes over a rule's rows and its premises.
  const auto before = static_cast<std::ptrdiff_t>(draft.chromosome().size());
  if (draft.genes() > 0 && random.chance(0.2)) draft.erase(random.below(draft.genes()));
  wanted += before - static_cast<std::ptrdiff_t>(draft.chromosome().size());

  const ClassId conclusion = draft.conclusion(choose_position(draft, random));
  const ScoreSlot old = draft.chromosome().slots[slot_of(conclusion)];
  const auto size =
      static_cast<std::size_t>(std::max<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(old.size()) + wanted, 1));
  const double wanted_examples = least_number_examples + number_examples_per_premise * static_cast<double>(size);
  Examples examples =
      examples_of(editing, conclusion, wanted_examples * std::pow(number_examples_spread, random.unit()));
  if (examples.rows.empty()) return;

  const Problem& problem = draft.evaluator().problem();
  const double intercept = sum_offset(problem, old.sum()) - problem.rows().typical_number();
  const auto count = static_cast<double>(examples.rows.size());
  ScoreEditor editor(draft.evaluator(), random, std::move(examples), old.sum(), 1, {&intercept, 1});
  // Setting up a large score costs more than editing it, so it gets several edits.
  for (std::size_t edits = 1 + random.below(1 + size / 8); edits > 0; --edits) editor.try_edit_towards(size);
  ScoreEditor::Result result = editor.in_own_units();
  // A constant that is off by a twentieth of the typical difference adds a quarter of a percent to the loss.
  const double constant = result.intercepts.front() + problem.rows().typical_number();
  const double slack = std::sqrt(2 * editor.loss() / count) / 20;
  if (!std::isfinite(constant + slack)) return;
  result.sum.constant = shortest_decimal(constant - slack, constant + slack, constant);

  ScoreSlot slot(std::move(result.sum), 0);
  draft.evaluator().spend(work::sums(problem.rows().words(), slot.size() + 2));
  const auto replacement = static_cast<ClassId>(draft.add_slot(std::move(slot)));
  for (std::size_t position = 0; position <= draft.genes(); ++position) {
    if (draft.conclusion(position) == conclusion) draft.conclude(position, replacement);
  }
}

}  // namespace rulegen
