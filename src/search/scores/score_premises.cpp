#include "scores/score_premises.hpp"

#include <algorithm>
#include <cmath>

#include "guided.hpp"
#include "rulegen/data/thresholds.hpp"
#include "scores/score_editor.hpp"
#include "scores/sums.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

/// A fit has at least this many examples, so many more for each premise, and by chance up to so many times that.
constexpr double least_examples_fitted = 500;
constexpr double examples_per_premise = 40;
constexpr double examples_spread = 4;
/// They are chosen from so many times as many rows.
constexpr double rows_per_example = 3;
/// The range of `reach` in `nearest_examples`.
constexpr double least_reach = 1.5;
constexpr double most_reach = 12;
/// In a chromosome that has a score, the share of these mutations that make another.
constexpr double new_score_share = 0.12;
/// In a small chromosome, the share of new scores that replace all the rules of a class.
constexpr double whole_class_share = 0.3;

/// A premise on a score.
struct ScorePremise {
  std::size_t position;
  Literal literal;
};

Gene gene_without(Gene gene, Literal literal) {
  gene.literals.erase(std::remove(gene.literals.begin(), gene.literals.end(), literal), gene.literals.end());
  return gene;
}

Gene gene_with(Gene gene, Literal literal) {
  gene.literals.insert(std::upper_bound(gene.literals.begin(), gene.literals.end(), literal), literal);
  return gene;
}

std::vector<ScorePremise> score_premises(const Chromosome& chromosome) {
  std::vector<ScorePremise> premises;
  for (std::size_t position = 0; position < chromosome.genes.size(); ++position) {
    for (const Literal literal : chromosome.genes[position].literals) {
      if (on_score(literal)) premises.push_back({position, literal});
    }
  }
  return premises;
}

/// The rows at stake that the rest of a premise's rule covers: only those matter to the premise.
struct PremiseStake {
  PremiseStake(Draft& draft, ScorePremise premise)
      : rest(gene_without(draft.gene(premise.position), premise.literal)),
        stake(draft.stake(premise.position)),
        rows(draft.evaluator().scratch()),
        effect(stake->effect(stake->rows(), rest.span(), rows.get())) {}

  Gene rest;
  std::unique_ptr<Stake> stake;
  Scratch rows;
  Effect effect;
};

/// Examples for a logistic fit, each with the present score's distance above its premise's threshold.
struct MeasuredExamples {
  Examples examples;
  std::vector<float> distances;
};

MeasuredExamples draw_examples(const Editing& editing, std::span<const ScorePremise> premises, double count) {
  Draft& draft = editing.draft;
  const Problem& problem = draft.evaluator().problem();
  MeasuredExamples drawn{{.intercepts = premises.size()}};
  Examples& examples = drawn.examples;
  std::vector<RowGain> gains;
  for (std::uint32_t i = 0; i < premises.size(); ++i) {
    const PremiseStake at(draft, premises[i]);
    gains.clear();
    at.stake->draw_rows(at.rows, at.effect, count / 2 / static_cast<double>(premises.size()), 1, editing.random, gains);
    const ScoreSlot& slot = draft.chromosome().slots[slot_of(premises[i].literal)];
    for (const RowGain& row : gains) {
      examples.rows.push_back(row.row);
      examples.targets.push_back((row.gain > 0) == is_negated(premises[i].literal) ? 1 : 0);
      examples.weights.push_back(std::abs(row.gain));
    }
    examples.intercept_of.resize(examples.rows.size(), i);
    drawn.distances.resize(examples.rows.size(),
                           static_cast<float>(sum_offset(problem, slot.sum()) - slot.threshold()));
  }
  const ScoreSlot& slot = draft.chromosome().slots[slot_of(premises.front().literal)];
  std::vector<float> values(examples.rows.size());
  for (std::size_t term = 0; term < slot.sum().features.size(); ++term) {
    feature_values(problem, slot.sum().features[term], examples.rows, values.data());
    const auto weight = static_cast<float>(slot.sum().weights[term]);
    for (std::size_t i = 0; i < values.size(); ++i) drawn.distances[i] += weight * values[i];
  }
  draft.evaluator().spend(work::feature_values(values.size(), slot.size() / 2 + 12));
  return drawn;
}

/// The logit that one point of the score is worth. A stored score does not say, but its errors do: under a logistic
/// law, rows on the wrong side are on average 1.2 logits from the threshold.
double slope_of(const MeasuredExamples& drawn) {
  double wrong = 0, wrong_distance = 0, all = 0, all_distance = 0;
  for (std::size_t i = 0; i < drawn.distances.size(); ++i) {
    const double weight = drawn.examples.weights[i], distance = weight * std::abs(drawn.distances[i]);
    all += weight, all_distance += distance;
    if ((drawn.distances[i] >= 0) != (drawn.examples.targets[i] > 0)) wrong += weight, wrong_distance += distance;
  }
  if (all_distance == 0) return 0;
  const double steepest = 30 * all / all_distance;
  return wrong_distance == 0 ? steepest / 4 : std::min(steepest, 1.2 * wrong / wrong_distance);
}

/// About `count` of the examples, mostly those near the threshold or on its wrong side. Rows more than `reach` logits
/// away also weigh less: what counts is on which side a row falls, and a plain logistic fit would bend to the far ones.
Examples nearest_examples(const MeasuredExamples& drawn, double slope, double reach, double count, Random& random) {
  const Examples& all = drawn.examples;
  std::vector<float> weights(all.rows.size()), shares(all.rows.size());
  double total = 0;
  for (std::size_t i = 0; i < all.rows.size(); ++i) {
    const float margin = static_cast<float>(slope) * drawn.distances[i] * (2 * all.targets[i] - 1);
    const float far = margin * margin / static_cast<float>(reach * reach);
    weights[i] = all.weights[i] / ((1 + far) * (1 + far));
    shares[i] = weights[i] * (0.04F + 1 / (1 + std::max(0.0F, margin) * margin / 2));
    total += shares[i];
  }
  Examples kept{.intercepts = all.intercepts};
  double due = random.unit();
  for (std::size_t i = 0; i < all.rows.size(); ++i) {
    const double chance = std::min(1.0, count * shares[i] / total);
    if (!((due += chance) >= 1)) continue;
    due -= 1;
    kept.rows.push_back(all.rows[i]);
    kept.targets.push_back(all.targets[i]);
    kept.weights.push_back(static_cast<float>(weights[i] / chance));
    kept.intercept_of.push_back(all.intercept_of[i]);
  }
  return kept;
}

/// Gives a premise a new score, with the round threshold near `guess` at which its rule gains most.
class ThresholdSearch {
 public:
  /// `unit` is about the change of the score that matters.
  ThresholdSearch(Draft& draft, ScorePremise premise, const WeightedSum& sum, const Sums& sums, double unit)
      : draft_(draft),
        premise_(premise),
        sum_(sum),
        sums_(sums),
        at_(draft, premise),
        trial_(draft.evaluator().scratch()),
        whole_(std::ranges::none_of(sum.features, &Feature::has_column)),
        step_(std::max(whole_ ? 1.0 : 0.0, std::pow(10, std::floor(std::log10(unit / 8))))),
        first_stride_(std::max(1.0, std::round(unit / 8 / step_))) {}

  void apply(double guess) {
    double steps = whole_ ? std::ceil(guess / step_) : std::round(guess / step_);
    std::int64_t gain = gain_at(steps);
    const auto attempt = [&](double stride) {
      const std::int64_t other = gain_at(steps + stride);
      if (other <= gain) return false;
      steps += stride, gain = other;
      return true;
    };
    double stride = first_stride_;
    if (attempt(stride) || attempt(stride = -stride)) {
      while (attempt(stride)) stride *= 2;
    }
    while ((stride = std::trunc(stride / 2)) != 0) {
      if (!attempt(stride)) attempt(-stride);
    }
    // Sums of decimals are not exact, so rows that lie on the threshold would fall to either side by chance.
    for (double less = 0.5; !whole_ && less > 1e-3 && has_ties(steps); less /= 10) steps -= less;

    const Literal below = draft_.add_slot({sum_, threshold_of(steps), &draft_.evaluator().problem(), sums_.values()});
    draft_.replace(premise_.position, gene_with(at_.rest, below + (premise_.literal & 1)));
  }

 private:
  double threshold_of(double steps) const { return rounded(steps * step_, 12); }

  void mark_below(double threshold) {
    sums_.rows_below(threshold, trial_.get());
    draft_.evaluator().spend(work::sums(draft_.evaluator().rows().words(), 0) / 2);
  }

  std::int64_t gain_at(double steps) {
    mark_below(threshold_of(steps));
    Evaluator& evaluator = draft_.evaluator();
    evaluator.start();
    evaluator.add(at_.rows.operand());
    evaluator.add({trial_.get(), is_negated(premise_.literal) ? ~Word{0} : 0});
    evaluator.end_step(true);
    evaluator.run(false, evaluator.rows().all(), nullptr, trial_.get());
    return at_.stake->effect(trial_, {}, nullptr).gain;
  }

  bool has_ties(double steps) {
    const auto count_below = [&](double threshold) {
      mark_below(threshold);
      std::int64_t count = 0;
      for (const Word word : std::span(trial_.get(), draft_.evaluator().rows().words())) count += std::popcount(word);
      return count;
    };
    constexpr double hair = 3e-4;
    return count_below(threshold_of(steps + hair)) - count_below(threshold_of(steps - hair)) > 4;
  }

  Draft& draft_;
  ScorePremise premise_;
  const WeightedSum& sum_;
  const Sums& sums_;
  PremiseStake at_;
  Scratch trial_;
  bool whole_;
  double step_;
  double first_stride_;
};

void drop_premises(Draft& draft, std::span<const ScorePremise> premises) {
  for (const ScorePremise& premise : premises)
    draft.replace(premise.position, gene_without(draft.gene(premise.position), premise.literal));
}

Sums all_sums(Draft& draft, const WeightedSum& sum) {
  draft.evaluator().spend(work::sums(draft.evaluator().rows().words(), ScoreSlot(sum, 0).size()));
  return {draft.evaluator().problem(), sum};
}

/// Edits the score that all of `premises` test until it has `size` premises, and fits it to them together.
void refit(const Editing& editing, std::span<const ScorePremise> premises, std::size_t size) {
  Draft& draft = editing.draft;
  Random& random = editing.random;
  const double count = (least_examples_fitted + examples_per_premise * static_cast<double>(size)) *
                       std::pow(examples_spread, random.unit());
  const MeasuredExamples drawn = draw_examples(editing, premises, rows_per_example * count);
  const double slope = slope_of(drawn);
  Examples examples =
      nearest_examples(drawn, slope, least_reach * std::pow(most_reach / least_reach, random.unit()), count, random);
  if (size == 0 || examples.rows.empty()) return drop_premises(draft, premises);

  const WeightedSum start = draft.chromosome().slots[slot_of(premises.front().literal)].sum();
  std::vector<double> intercepts;
  for (const ScorePremise& premise : premises) {
    const double threshold = draft.chromosome().slots[slot_of(premise.literal)].threshold();
    intercepts.push_back(slope * (sum_offset(draft.evaluator().problem(), start) - threshold));
  }
  ScoreEditor editor(draft.evaluator(), random, std::move(examples), start, slope, intercepts);
  editor.edit_towards(size);
  const ScoreEditor::Result result = editor.in_points();
  const auto finite = [](double value) { return std::isfinite(value); };
  if (result.sum.features.empty() || !std::ranges::all_of(result.intercepts, finite))
    return drop_premises(draft, premises);

  const Sums sums = all_sums(draft, result.sum);
  for (std::size_t i = 0; i < premises.size(); ++i) {
    ThresholdSearch(draft, premises[i], result.sum, sums, result.unit).apply(-result.intercepts[i]);
  }
}

std::size_t at_least(std::ptrdiff_t size, std::ptrdiff_t least) {
  return static_cast<std::size_t>(std::max(size, least));
}

void edit_score(const Editing& editing, std::vector<ScorePremise> premises, std::ptrdiff_t wanted) {
  const std::vector<ScoreSlot>& slots = editing.draft.chromosome().slots;
  const ScoreSlot chosen = slots[slot_of(editing.random.pick(premises).literal)];
  std::erase_if(premises,
                [&](ScorePremise one) { return slots[slot_of(one.literal)].score_hash() != chosen.score_hash(); });
  refit(editing, premises, at_least(static_cast<std::ptrdiff_t>(chosen.size()) + wanted, 2));
}

/// Gives the gene at `position` a premise on a new score of `size` premises.
void create_score(const Editing& editing, std::size_t position, std::ptrdiff_t size) {
  Draft& draft = editing.draft;
  const Literal always = draft.add_slot({{}, 0}) + 1;
  draft.replace(position, gene_with(draft.gene(position), always));
  refit(editing, std::array{ScorePremise{position, always}}, at_least(size, 2));
}

/// Inserts a rule with no premise yet, for the class of a row that is wrong.
std::optional<std::size_t> insert_rule(const Editing& editing) {
  const auto wrong = editing.draft.wrong_row(editing.random);
  if (!wrong) return std::nullopt;
  const std::size_t position =
      permitted_position(editing.draft, wrong->answer,
                         editing.random.chance(0.5) ? wrong->decider : editing.random.below(wrong->decider + 1));
  editing.draft.insert(position, {{}, wrong->answer});
  return position;
}

/// Puts one score in the place of the rules of a class, and spends on it what they cost.
void replace_class(const Editing& editing, std::ptrdiff_t wanted) {
  Draft& draft = editing.draft;
  const auto size = static_cast<std::ptrdiff_t>(draft.chromosome().size());
  std::size_t position = editing.random.below(draft.genes());
  const ClassId then = draft.gene(position).then;
  // With two classes one rule is enough.
  const bool all = draft.evaluator().rows().classes() == 2 && draft.objective().ordered();
  for (std::size_t i = draft.genes(); i-- > 0;) {
    if (!all && draft.gene(i).then != then) continue;
    draft.erase(i);
    position = i;
  }
  draft.insert(position, {{}, all ? 1 - draft.chromosome().otherwise : then});
  create_score(editing, position, size - static_cast<std::ptrdiff_t>(draft.chromosome().size()) + wanted - 1);
}

/// Puts a score in the place of some of a rule's premises.
void replace_premises(const Editing& editing, std::ptrdiff_t wanted) {
  const std::size_t position = editing.random.below(editing.draft.genes());
  Gene gene = editing.draft.gene(position);
  const auto before = std::ssize(gene.literals);
  const double share = editing.random.unit() + 0.3;
  gene.literals.erase(
      std::remove_if(gene.literals.begin(), gene.literals.end(), [&](Literal) { return editing.random.chance(share); }),
      gene.literals.end());
  editing.draft.evaluator().attributes().tidy(gene);
  editing.draft.replace(position, gene);
  create_score(editing, position, before - std::ssize(gene.literals) + std::max<std::ptrdiff_t>(wanted, 0));
}

/// Tests a present score once more, at another threshold: in a new rule, or in one that there is.
void share_score(const Editing& editing, const ScoreSlot& slot) {
  Draft& draft = editing.draft;
  Random& random = editing.random;
  const auto position = random.chance(0.6) ? insert_rule(editing) : random.below(draft.genes());
  if (!position) return;
  const Sums sums = all_sums(draft, slot.sum());
  // The threshold starts at the score of some row, and the distance between two rows says how far to step.
  const auto any_sum = [&] {
    return sums.values()[random.below(draft.evaluator().rows().words() * 64)] + sums.offset();
  };
  const double start = any_sum();
  const double spread = std::abs(start - any_sum()) + std::abs(start - slot.threshold()) / 2;
  if (!(spread > 0)) return;
  const Literal side = draft.add_slot(slot) + (random.chance(0.5) ? 1 : 0);
  ThresholdSearch(draft, {*position, side}, slot.sum(), sums, spread / 2).apply(start);
  RuleEditor editor(editing, *position);
  if (editor.gain() <= 0 || random.chance(0.5)) editor.add_premise();
  editor.improve();
  editor.finish();
}

}  // namespace

void mutate_score_premises(const Editing& editing, std::ptrdiff_t wanted) {
  Draft& draft = editing.draft;
  Random& random = editing.random;
  const std::vector<ScorePremise> premises = score_premises(draft.chromosome());
  if (!premises.empty() && !random.chance(new_score_share)) {
    const ScoreSlot slot = draft.chromosome().slots[slot_of(random.pick(premises).literal)];
    random.chance(0.15) ? share_score(editing, slot) : edit_score(editing, premises, wanted);
  } else if (draft.genes() == 0 || random.chance(0.25)) {
    if (const auto position = insert_rule(editing))
      create_score(editing, *position, wanted + static_cast<std::ptrdiff_t>(random.below(3)));
  } else if (random.chance(whole_class_share * std::min(1.0, 8.0 / static_cast<double>(draft.chromosome().size())))) {
    replace_class(editing, wanted);
  } else {
    replace_premises(editing, wanted);
  }
  for (std::size_t position = draft.genes(); position-- > 0;) {
    if (draft.gene(position).literals.empty()) draft.erase(position);
  }
}

}  // namespace rulegen
