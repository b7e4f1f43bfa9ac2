#include "guided.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace rulegen {
namespace {

/// The share of new rules that start from another rule's premises instead of from nothing.
constexpr double borrowed_start_share = 0.6;
/// The rules among which `drop_weakest` looks.
constexpr std::size_t rules_weighed = 8;
/// The share of crossovers that take one rule instead of the end of the mate's list.
constexpr double single_rule_share = 0.7;

void improve_and_finish(RuleEditor& editor) {
  editor.improve();
  editor.finish();
}

/// The premises that hold on a row, from the rule that comes nearest to covering it among a few of its class.
Gene borrowed_start(const Editing& editing, const WrongRow& wrong) {
  Gene start{{}, wrong.answer};
  std::size_t fewest_failed = std::numeric_limits<std::size_t>::max();
  for (const Gene& gene : editing.draft.chromosome().genes) {
    if ((gene.then != wrong.answer && !is_number(gene.then)) || editing.random.chance(0.3)) continue;
    Gene kept{{}, wrong.answer};
    for (const Literal literal : gene.literals) {
      if (holds(editing.draft.evaluator().operand(editing.draft.chromosome(), literal), wrong.row))
        kept.literals.push_back(literal);
    }
    const std::size_t failed = gene.literals.size() - kept.literals.size();
    if (failed < fewest_failed || (failed == fewest_failed && editing.random.chance(0.5))) start = kept;
    fewest_failed = std::min(fewest_failed, failed);
  }
  return start;
}

void grow_rule(const Editing& editing) {
  Draft& draft = editing.draft;
  const auto wrong = draft.wrong_row(editing.random);
  if (!wrong) return;
  const bool borrowed = editing.random.chance(borrowed_start_share);
  const std::size_t wanted = editing.random.chance(0.5) ? wrong->decider : editing.random.below(wrong->decider + 1);
  const std::size_t position = permitted_position(draft, wrong->answer, wanted);
  draft.insert(position, borrowed ? borrowed_start(editing, *wrong) : Gene{{}, wrong->answer});
  RuleEditor editor(editing, position);
  editor.grow(wrong->row);
  const std::size_t genes = draft.genes();
  improve_and_finish(editor);
  if (!is_number(wrong->answer) || draft.genes() < genes) return;
  // The number was a guess from one row.
  draft.refit_constants();
  improve_rule(editing, position);
}

void add_premise(const Editing& editing) {
  RuleEditor editor(editing, editing.random.below(editing.draft.genes()));
  editor.add_premise();
  if (editing.improve) editor.tune(0);
  improve_and_finish(editor);
}

void swap_premise(const Editing& editing) {
  RuleEditor editor(editing, editing.random.below(editing.draft.genes()));
  if (!editor.gene().literals.empty()) editor.swap_premise(editing.random.below(editor.gene().literals.size()));
  if (editing.improve) editor.tune(0);
  editor.finish();
}

void refit_rule(const Editing& editing) { improve_rule(editing, editing.random.below(editing.draft.genes())); }

/// Drops the premise or the rule that is worth least a premise, of those in a few rules.
void drop_weakest(const Editing& editing) {
  Draft& draft = editing.draft;
  struct Weakest {
    double worth = std::numeric_limits<double>::infinity();
    std::size_t position = 0;
    std::optional<std::size_t> literal;
  } weakest;
  const auto consider = [&](double worth, std::size_t position, std::optional<std::size_t> literal) {
    worth *= 1 + editing.random.unit();
    if (worth < weakest.worth) weakest = {worth, position, literal};
  };
  const std::size_t first = editing.random.below(draft.genes());
  for (std::size_t i = 0; i < draft.genes() && i < rules_weighed; ++i) {
    const std::size_t position = (first + i) % draft.genes();
    RuleEditor editor(editing, position);
    const std::size_t size = editor.gene().literals.size();
    consider(size == 0 ? 0 : static_cast<double>(editor.gain()) / size, position, std::nullopt);
    for (std::size_t index = 0; size > 1 && index < size; ++index) consider(editor.worth(index), position, index);
  }
  if (!weakest.literal) return draft.erase(weakest.position);
  RuleEditor editor(editing, weakest.position);
  editor.drop_literal(*weakest.literal);
  improve_and_finish(editor);
}

void drop_premise(const Editing& editing) {
  const std::size_t position = editing.random.below(editing.draft.genes());
  const std::size_t size = editing.draft.gene(position).literals.size();
  if (size < 2) return editing.draft.erase(position);
  RuleEditor editor(editing, position);
  editor.drop_literal(editing.random.below(size));
  improve_and_finish(editor);
}

void regrow_rule(const Editing& editing) {
  editing.draft.erase(editing.random.below(editing.draft.genes()));
  grow_rule(editing);
}

void move_rule(const Editing& editing) {
  Draft& draft = editing.draft;
  const std::size_t from = editing.random.below(draft.genes());
  const Gene gene = draft.gene(from);
  draft.erase(from);
  const std::size_t to = permitted_position(draft, gene.then, editing.random.below(draft.genes() + 1));
  draft.insert(to, gene);
  improve_rule(editing, to);
}

/// The rule that fires where a term does not hold: `in` a list becomes `not in` it, and the reverse.
Gene negation(const Attributes& attributes, GeneTerm term, ClassId then) {
  Gene gene{{}, then};
  for (const Literal literal : term) gene.literals.push_back(attributes.opposite(literal));
  attributes.tidy(gene);
  return gene;
}

/// Turns a premise into an exception above its rule, where the rules below can share it.
void split_exception(const Editing& editing) {
  Draft& draft = editing.draft;
  const Attributes& attributes = draft.evaluator().attributes();
  const std::size_t position = editing.random.below(draft.genes());
  Gene gene = draft.gene(position);
  if (gene.literals.size() < 2) return;
  const auto term = attributes.term(draft.gene(position).span(), editing.random.below(gene.literals.size()));
  if (term.size() == gene.literals.size()) return;
  Gene exception = negation(attributes, term, gene.then);
  const auto first = std::find(gene.literals.begin(), gene.literals.end(), term.front());
  gene.literals.erase(first, first + term.size());
  draft.replace(position, gene);

  const std::size_t above = editing.random.chance(0.5) ? position : editing.random.below(position + 1);
  draft.insert(above, exception);
  exception.then = draft.best_conclusion(above, gene.then);
  draft.replace(above, exception);
  RuleEditor editor(editing, above);
  if (editing.random.chance(0.5)) editor.add_premise();
  improve_and_finish(editor);
}

/// De Morgan's law at the end of the list: `a and b -> X, else Y` is `not a -> Y, not b -> Y, else X`, and back. That
/// costs nothing, and brings other edits within reach.
void invert_tail(const Editing& editing) {
  Draft& draft = editing.draft;
  const Attributes& attributes = draft.evaluator().attributes();
  const Gene last = draft.gene(draft.genes() - 1);
  const ClassId otherwise = draft.chromosome().otherwise;
  draft.set_default(last.then);
  if (last.literals.size() != 1) {
    draft.erase(draft.genes() - 1);
    attributes.for_each_term(
        last.span(), [&](GeneTerm term) { draft.insert(draft.genes(), negation(attributes, term, otherwise)); });
    return;
  }
  Gene merged{{}, otherwise};
  do {
    merged.literals.push_back(attributes.opposite(draft.gene(draft.genes() - 1).literals[0]));
    draft.erase(draft.genes() - 1);
  } while (draft.genes() > 0 && draft.gene(draft.genes() - 1).literals.size() == 1 &&
           draft.gene(draft.genes() - 1).then == last.then && editing.random.chance(0.8));
  attributes.tidy(merged);
  draft.insert(draft.genes(), merged);
}

void trade_thresholds(const Editing& editing) {
  RuleEditor editor(editing, editing.random.below(editing.draft.genes()));
  editor.trade_thresholds();
  if (editor.gain() <= 0) editor.tune(0);
  editor.finish();
  // What this rule has given up, another may take.
  if (editing.draft.genes() == 0) return;
  RuleEditor other(editing, editing.random.below(editing.draft.genes()));
  other.tune(0);
  other.finish();
}

struct Operator {
  void (*apply)(const Editing&);
  int size_change;
  double in_lists;    ///< Its weight when the rules have an order,
  double standalone;  ///< and when they have none.
};

constexpr std::array operators = {
    Operator{grow_rule, 1, 6, 6},     Operator{add_premise, 1, 4, 4},      Operator{drop_weakest, -1, 7, 3},
    Operator{drop_premise, -1, 3, 5}, Operator{swap_premise, 0, 2, 2},     Operator{refit_rule, 0, 1, 1},
    Operator{regrow_rule, 0, 1, 2},   Operator{move_rule, 0, 2, 0},        Operator{split_exception, 0, 2, 0},
    Operator{invert_tail, 0, 1, 0},   Operator{trade_thresholds, 0, 0, 4},
};

}  // namespace

std::size_t permitted_position(const Draft& draft, ClassId then, std::size_t wanted) {
  if (!draft.evaluator().problem().limits().grouped) return wanted;
  const auto& genes = draft.chromosome().genes;
  const auto first = static_cast<std::size_t>(std::ranges::find(genes, then, &Gene::then) - genes.begin());
  if (first < genes.size()) return first;
  while (wanted > 0 && wanted < genes.size() && genes[wanted - 1].then == genes[wanted].then) --wanted;
  return wanted;
}

void mutate_guided(const Editing& editing, double growth) {
  if (editing.draft.genes() == 0) return grow_rule(editing);
  const int barred = editing.random.chance(growth) ? -1 : 1;
  const bool ordered = editing.draft.objective().ordered();
  const auto weight = [&](const Operator& one) {
    return one.size_change == barred ? 0 : ordered ? one.in_lists : one.standalone;
  };
  double total = 0;
  for (const Operator& one : operators) total += weight(one);
  double left = editing.random.unit() * total;
  for (const Operator& one : operators) {
    if ((left -= weight(one)) < 0) return one.apply(editing);
  }
}

std::size_t cross_rules(Chromosome& child, const Chromosome& mate, Random& random) {
  if (mate.genes.empty()) return child.genes.size();
  std::size_t from = random.below(mate.genes.size());
  const auto known = [&] { return std::ranges::find(child.genes, mate.genes[from]) != child.genes.end(); };
  for (int tries = 0; tries < 4 && known(); ++tries) from = random.below(mate.genes.size());
  // Rules far down a list rely on those above, so they keep their relative place.
  const std::size_t at = std::lround((from + random.unit()) * child.genes.size() / mate.genes.size());
  if (random.chance(single_rule_share)) {
    child.genes.insert(child.genes.begin() + at, child.adopt(mate, mate.genes[from]));
  } else {
    child.genes.resize(at);
    for (const Gene& gene : std::span(mate.genes).subspan(from)) child.genes.push_back(child.adopt(mate, gene));
    child.adopt_default(mate);
  }
  return at;
}

void improve_rule(const Editing& editing, std::size_t position) {
  RuleEditor editor(editing, position);
  improve_and_finish(editor);
}

void tune_all_rules(const Editing& editing, double least) {
  Draft& draft = editing.draft;
  for (std::size_t position = draft.genes(); position-- > 0;) {
    RuleEditor editor(editing, position);
    editor.tune(least);
    editor.finish(least);
  }
  draft.set_default(draft.best_conclusion(draft.genes()));
  draft.refit_constants();
}

}  // namespace rulegen
