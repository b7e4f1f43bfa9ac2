#include "rule_editor.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace rulegen {
namespace {

constexpr int most_growth_steps = 8;
/// A growing rule counts the rows that it breaks up to so many times, by chance, so that some rules come out strict.
constexpr double growth_caution = 3;
/// On a wide table, the share of a histogram's columns that come from the other rules.
constexpr double familiar_column_share = 0.4;
/// A threshold's first step is up to this share of its column's cuts.
constexpr double first_shift_share = 0.04;
/// The same for a threshold that is traded against another.
constexpr double trade_shift_share = 0.12;

Gene without_literal(Gene gene, std::size_t index) {
  gene.literals.erase(gene.literals.begin() + index);
  return gene;
}

}  // namespace

RuleEditor::RuleEditor(const Editing& editing, std::size_t position)
    : editing_(editing),
      evaluator_(editing.draft.evaluator()),
      attributes_(evaluator_.attributes()),
      position_(position),
      gene_(editing.draft.gene(position)),
      stake_(editing.draft.stake(position)),
      narrowed_(evaluator_.scratch()) {}

Effect RuleEditor::narrow(const Gene& rest) { return stake_->effect(stake_->rows(), rest.span(), narrowed_.get()); }

std::int64_t RuleEditor::gain_of(const Gene& gene) { return stake_->effect(stake_->rows(), gene.span(), nullptr).gain; }

std::int64_t RuleEditor::gain() {
  if (!gain_) gain_ = gain_of(gene_);
  return *gain_;
}

std::int64_t RuleEditor::worth(std::size_t index) { return gain() - gain_of(without_literal(gene_, index)); }

void RuleEditor::adopt(Gene gene, std::optional<std::int64_t> gain) {
  gene_ = std::move(gene);
  gain_ = gain;
}

Gene RuleEditor::without_term(std::size_t index) const {
  const auto term = attributes_.term(gene_.span(), index);
  Gene rest = gene_;
  const auto first = rest.literals.begin() + (term.data() - gene_.literals.data());
  rest.literals.erase(first, first + term.size());
  return rest;
}

ColumnChoice RuleEditor::choose_columns(const Gene& rest, std::optional<std::uint32_t> barred) {
  ColumnChoice chosen;
  const auto add = [&](std::uint32_t column) {
    const auto has_list = [&](Literal l) { return attributes_.is_on(l, column) && !attributes_.on_number(l); };
    if (column == barred || std::ranges::any_of(rest.literals, has_list)) return;
    if (std::ranges::find(chosen, column) == chosen.end()) chosen.push_back(column);
  };
  const std::size_t count = attributes_.columns().size();
  if (count <= histogram_lanes) {
    for (std::uint32_t column = 0; column < count; ++column) add(column);
    return chosen;
  }
  // Columns that the other rules use have proved to matter.
  Random& random = editing_.random;
  for (std::size_t tries = 0; tries < 3 * histogram_lanes && chosen.size() < histogram_lanes; ++tries) {
    const Gene& other = random.pick(editing_.draft.chromosome().genes);
    const bool familiar = !other.literals.empty() && random.chance(familiar_column_share);
    const Literal model = familiar ? random.pick(other.literals) : first_score_literal;
    add(on_score(model) ? random.below(count) : attributes_.of(model).column);
  }
  return chosen;
}

std::optional<Gene> RuleEditor::extend(const Gene& rest, ProposalRequest request, std::optional<std::uint32_t> barred) {
  const std::size_t most = evaluator_.problem().limits().max_premises;
  if (rest.literals.size() >= most) return std::nullopt;
  request.columns = choose_columns(rest, barred);
  // At a high price a list has one category.
  const bool room_for_list = rest.literals.size() + 1 < most && editing_.random.chance(0.8);
  request.price = room_for_list
                      ? editing_.price
                      : static_cast<double>(evaluator_.rows().total_weight() * editing_.draft.objective().unit());
  const Gene term = propose_term(evaluator_, request, editing_.random);
  if (term.literals.empty() || rest.literals.size() + term.literals.size() > most) return std::nullopt;
  Gene extended = rest;
  extended.literals.insert(extended.literals.end(), term.literals.begin(), term.literals.end());
  attributes_.tidy(extended);
  return extended;
}

void RuleEditor::grow(std::size_t anchor) {
  // While most rows would break, counting them in full would favour premises that cover nothing.
  const double caution = std::pow(growth_caution, editing_.random.unit());
  Effect effect = narrow(gene_);
  for (int step = 0; step < most_growth_steps; ++step) {
    const double breakage = std::min(1.0, caution * effect.fixed.weight / (effect.broken.weight + 1.0));
    const auto extended =
        extend(gene_, {.stake = *stake_, .rows = narrowed_, .effect = effect, .breakage = breakage, .anchor = anchor});
    if (!extended) break;
    const Effect next = narrow(*extended);
    if (!gene_.literals.empty() && effect.gain > 0 && next.gain - effect.gain < editing_.price) break;
    effect = next;
    gene_ = *extended;
  }
  gain_ = effect.gain;
}

void RuleEditor::add_premise() {
  const Effect effect = narrow(gene_);
  // A stricter premise than would pay now leaves room for the others to loosen.
  const double breakage = std::pow(growth_caution, editing_.random.unit());
  if (auto extended = extend(gene_, {.stake = *stake_, .rows = narrowed_, .effect = effect, .breakage = breakage}))
    adopt(*extended);
}

void RuleEditor::swap_premise(std::size_t index) {
  const Gene rest = without_term(index);
  const Literal old = gene_.literals[index];
  const auto column = on_score(old) ? std::nullopt : std::optional(attributes_.of(old).column);
  if (auto swapped = extend(rest, {.stake = *stake_, .rows = narrowed_, .effect = narrow(rest)}, column))
    adopt(*swapped);
}

void RuleEditor::drop_literal(std::size_t index) { adopt(without_literal(gene_, index)); }

void RuleEditor::shift_threshold(std::size_t index) {
  Literal& literal = gene_.literals[index];
  if (on_score(literal)) return;
  const auto attempt = [&](std::ptrdiff_t shift, bool flip_missing) {
    const Attribute& now = attributes_.of(literal);
    const std::ptrdiff_t test = now.test + shift;
    if (test < 1 || test > static_cast<std::ptrdiff_t>(attributes_.tests(now.column))) return false;
    const Literal trial = attributes_.literal(now.column, test, now.or_missing != flip_missing, is_negated(literal));
    const std::int64_t trial_gain = stake_->effect(narrowed_, {&trial, 1}, nullptr).gain;
    if (trial_gain <= *gain_) return false;
    literal = trial;
    gain_ = trial_gain;
    return true;
  };
  Random& random = editing_.random;
  const std::uint32_t column = attributes_.of(literal).column;
  const double widest = 1 + first_shift_share * static_cast<double>(attributes_.tests(column));
  std::ptrdiff_t shift = std::lround(std::pow(widest, random.unit())) * (random.chance(0.5) ? 1 : -1);
  if (attempt(shift, false) || attempt(shift = -shift, false)) {
    while (attempt(shift, false)) shift *= 2;
  }
  // A promise is kept up to one cut and broken at the next, so that very cut is worth finding.
  while (!editing_.draft.objective().ordered() && (shift /= 2) != 0) {
    if (!attempt(shift, false)) attempt(-shift, false);
  }
  if (attributes_.columns()[column].has_missing && random.chance(0.5)) attempt(0, true);
}

void RuleEditor::tune(double least) {
  for (std::size_t index = gene_.literals.size(); index-- > 0;) {
    const Gene rest = without_literal(gene_, index);
    const std::int64_t gain_without = narrow(rest).gain;
    gain();
    if (attributes_.on_number(gene_.literals[index])) shift_threshold(index);
    if (!rest.literals.empty() && static_cast<double>(gain() - gain_without) <= least) adopt(rest, gain_without);
  }
  attributes_.tidy(gene_);
}

Gene RuleEditor::tuned_to_promise(Gene gene, const Gene& rest) {
  const auto added =
      std::mismatch(gene.literals.begin(), gene.literals.end(), rest.literals.begin(), rest.literals.end()).first;
  const auto index = static_cast<std::size_t>(added - gene.literals.begin());
  if (index == gene.literals.size() || !attributes_.on_number(*added)) return gene;
  std::swap(gene, gene_);
  const std::optional<std::int64_t> before = std::exchange(gain_, gain_of(gene_));
  shift_threshold(index);
  gain_ = before;
  std::swap(gene, gene_);
  return gene;
}

void RuleEditor::trade_thresholds() {
  if (gene_.literals.empty()) return;
  Random& random = editing_.random;
  const std::size_t moved = random.below(gene_.literals.size());
  Literal& literal = gene_.literals[moved];
  if (on_score(literal) || !attributes_.on_number(literal) || attributes_.of(literal).test == 0) return;
  const Attribute now = attributes_.of(literal);
  const auto tests = static_cast<double>(attributes_.tests(now.column));
  const double shift = std::pow(1 + trade_shift_share * tests, random.unit()) * (random.chance(0.5) ? 1 : -1);
  literal = attributes_.literal(now.column, std::lround(std::clamp(now.test + shift, 1.0, tests)), now.or_missing,
                                is_negated(literal));
  gain_.reset();
  const std::size_t other = random.below(gene_.literals.size());
  if (other != moved && attributes_.on_number(gene_.literals[other])) {
    narrow(without_literal(gene_, other));
    gain();
    shift_threshold(other);
  }
  attributes_.tidy(gene_);
}

void RuleEditor::improve() {
  if (!editing_.improve) return;
  for (std::size_t index = 0; index < gene_.literals.size(); index += attributes_.term(gene_.span(), index).size()) {
    const Gene rest = without_term(index);
    auto other = extend(rest, {.stake = *stake_, .rows = narrowed_, .effect = narrow(rest)});
    if (!other || *other == gene_) continue;
    if (!editing_.draft.objective().ordered()) other = tuned_to_promise(*other, rest);
    const std::int64_t other_gain = gain_of(*other);
    const double growth = static_cast<double>(other->literals.size()) - static_cast<double>(gene_.literals.size());
    if (static_cast<double>(other_gain - gain()) > growth * editing_.price) adopt(*other, other_gain);
    if (index >= gene_.literals.size()) break;
  }
  tune(0);
}

void RuleEditor::finish(double least) {
  assert(gene_.literals.empty() || editing_.draft.has_gain(position_, gene_, gain()));
  const bool stays = !gene_.literals.empty() && static_cast<double>(gain()) > least * gene_.literals.size();
  if (stays) {
    editing_.draft.replace(position_, gene_);
  } else {
    editing_.draft.erase(position_);
  }
}

}  // namespace rulegen
