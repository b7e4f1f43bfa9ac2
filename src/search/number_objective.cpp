#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "rulegen/data/thresholds.hpp"
#include "rulegen/search/objective.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

/// The loss of a row that is one standard deviation off. It is fine enough for differences of 1% of that.
constexpr std::int64_t number_unit = 1 << 18;
/// A row counts as at most 32 standard deviations off, so that sums fit their integers.
constexpr float worst_loss = 1 << 28;

/// The rows of one word.
using Numbers = std::array<float, 64>;
using Losses = std::array<std::int32_t, 64>;

/// Calls `visit(row, mask)` for the 64 rows of a word, where the mask has all bits set for those in `bits`. It has no
/// branch, so that the compiler makes vectors of it.
template <class Visit>
void for_each_row(Word bits, Visit visit) {
  for (std::uint32_t half = 0; half < 64; half += 32) {
    const auto part = static_cast<std::uint32_t>(bits >> half);
    for (std::uint32_t i = 0; i < 32; ++i) visit(half + i, -static_cast<std::int32_t>((part >> i) & 1U));
  }
}

/// What a rule concludes, less the sample's typical number.
class Concluded {
 public:
  Concluded(const Problem& problem, const Chromosome& owner, ClassId conclusion) {
    const ScoreSlot& slot = owner.slots[slot_of(conclusion)];
    if (slot.size() > 0) numbers_ = slot.numbers(problem);
    constant_.fill(static_cast<float>(slot.sum().constant - problem.rows().typical_number()));
  }

  const float* of(std::size_t word) const { return numbers_ != nullptr ? numbers_ + word * 64 : constant_.data(); }

 private:
  const float* numbers_ = nullptr;
  Numbers constant_;
};

/// The numbers that the rules from `first` down give, a word at a time.
class Predictor {
 public:
  Predictor(Evaluator& evaluator, Covered rules, std::size_t first)
      : evaluator_(evaluator), covers_(rules.covers.subspan(first)) {
    for (const Gene& gene : std::span(rules.chromosome.genes).subspan(first))
      concluded_.emplace_back(evaluator.problem(), rules.chromosome, gene.then);
    concluded_.emplace_back(evaluator.problem(), rules.chromosome, rules.chromosome.otherwise);
  }

  /// Only the rows in `wanted` are right.
  const float* of(std::size_t word, Word wanted) {
    const float* result = concluded_.back().of(word);
    for (std::size_t rule = 0; rule < covers_.size() && wanted != 0; ++rule) {
      const Word taken = covers_[rule].get()[word] & wanted;
      if (taken == 0) continue;
      if (result != numbers_.data()) std::copy_n(std::exchange(result, numbers_.data()), 64, numbers_.begin());
      const float* __restrict own = concluded_[rule].of(word);
      float* __restrict numbers = numbers_.data();
      for_each_row(taken, [&](std::uint32_t i, std::int32_t mask) {
        numbers[i] = std::bit_cast<float>((std::bit_cast<std::int32_t>(own[i]) & mask) |
                                          (std::bit_cast<std::int32_t>(numbers[i]) & ~mask));
      });
      wanted &= ~taken;
      evaluator_.spend(work::number_word);
    }
    return result;
  }

 private:
  Evaluator& evaluator_;
  std::span<const Scratch> covers_;
  std::vector<Concluded> concluded_;
  Numbers numbers_;
};

Losses losses_of(const float* given, const float* wanted, float scale) {
  Losses losses;
  for (std::size_t i = 0; i < 64; ++i) {
    const float off = (given[i] - wanted[i]) * scale;
    losses[i] = static_cast<std::int32_t>(std::min(worst_loss, off * off));
  }
  return losses;
}

Word rows_above(const Losses& losses, std::int32_t least) {
  Word bits = 0;
  for (std::uint64_t i = 0; i < 64; ++i) bits |= static_cast<Word>(losses[i] > least) << i;
  return bits;
}

/// Each row that reaches the rule gains or loses an amount of its own by being covered.
class NumberStake : public Stake {
 public:
  NumberStake(Evaluator& evaluator, Covered rules, std::size_t position, float scale)
      : evaluator_(evaluator),
        owner_(rules.chromosome),
        reaching_(evaluator.scratch()),
        fixed_(evaluator.scratch()),
        covered_(evaluator.scratch()),
        gains_(std::make_unique_for_overwrite<Losses[]>(evaluator.rows().words())) {
    const BitRows& rows = evaluator.rows();
    evaluator.weigh_reaching(rules.covers.first(position), nullptr, rows.all(), nullptr, reaching_.get());
    Predictor below(evaluator, rules, position + 1);
    const Concluded own(evaluator.problem(), owner_, owner_.genes[position].then);
    for (std::size_t word = 0; word < rows.words(); ++word) {
      fixed_.get()[word] = 0;
      if (reaching_.get()[word] == 0) continue;
      const float* wanted = rows.numbers() + word * 64;
      const Losses without = losses_of(below.of(word, reaching_.get()[word]), wanted, scale);
      const Losses with = losses_of(own.of(word), wanted, scale);
      std::ranges::transform(without, with, gains_[word].begin(), std::minus());
      fixed_.get()[word] = rows_above(gains_[word], 0);
    }
    evaluator.spend(4 * work::number_word * rows.words());
  }

  const Scratch& rows() const override { return reaching_; }

  Effect effect(const Scratch& among, std::span<const Literal> literals, Word* out) override {
    if (out == nullptr) out = covered_.get();
    const BitRows& rows = evaluator_.rows();
    evaluator_.start();
    evaluator_.add(among.operand());
    evaluator_.add(owner_, literals);
    evaluator_.end_step(true);
    evaluator_.run(false, rows.all(), nullptr, out);

    Effect effect;
    for (std::size_t word = 0; word < rows.words(); ++word) {
      if (out[word] == 0) continue;
      std::int64_t fixed = 0, all = 0;
      for_each_row(out[word], [&, gains = gains_[word].data()](std::uint32_t i, std::int32_t mask) {
        fixed += std::max(0, gains[i] & mask);
        all += gains[i] & mask;
      });
      const auto weight = static_cast<std::int64_t>(rows.weights()[word]);
      effect.fixed.weight += fixed * weight;
      effect.gain += all * weight;
      effect.fixed.rows += std::popcount(out[word] & fixed_.get()[word]);
      effect.broken.rows += std::popcount(out[word] & ~fixed_.get()[word]);
      evaluator_.spend(2 * work::number_word);
    }
    effect.broken.weight = effect.fixed.weight - effect.gain;
    return effect;
  }

  void draw_rows(const Scratch& among, const Effect& effect, double count, double breakage, Random& random,
                 std::vector<RowGain>& drawn) override {
    const BitRows& rows = evaluator_.rows();
    for (const bool fixed : {true, false}) {
      // Gains differ widely, so it takes more rows than for classes.
      const double stride = std::max(1.0, static_cast<double>((fixed ? effect.fixed : effect.broken).rows) / count / 2);
      for_some_words(rows.all(), stride, random, [&](std::size_t word) {
        const auto each =
            static_cast<float>(stride * (fixed ? 1 : breakage) * static_cast<double>(rows.weights()[word]));
        for (Word bits = among.get()[word] & (fixed ? fixed_.get()[word] : ~fixed_.get()[word]); bits != 0;
             bits &= bits - 1) {
          const int bit = std::countr_zero(bits);
          drawn.emplace_back(word * 64 + bit, each * static_cast<float>(gains_[word][bit]));
        }
      });
    }
  }

 private:
  Evaluator& evaluator_;
  const Chromosome& owner_;
  Scratch reaching_, fixed_, covered_;
  std::unique_ptr<Losses[]> gains_;
};

/// The weighted mean of the sample's numbers, or of their squares, over a set of rows.
template <class Value>
double mean_over(const BitRows& rows, Operand set, Value value) {
  double sum = 0, weight = 0;
  for (std::size_t word = 0; word < rows.words(); ++word) {
    const Word all = set.words[word] ^ set.flip;
    double part = 0;
    for (Word bits = all; bits != 0; bits &= bits - 1)
      part += value(rows.numbers()[word * 64 + std::countr_zero(bits)]);
    sum += part * static_cast<double>(rows.weights()[word]);
    weight += static_cast<double>(std::popcount(all) * rows.weights()[word]);
  }
  return weight > 0 ? sum / weight : 0;
}

class NumberObjective : public Objective {
 public:
  explicit NumberObjective(const BitRows& rows) {
    const Operand all{rows.padding().words, 0};
    const double mean = mean_over(rows, all, std::identity());
    deviation_ =
        std::max(1e-30, std::sqrt(mean_over(rows, all, [&](double number) { return std::pow(number - mean, 2); })));
    scale_ = static_cast<float>(std::sqrt(number_unit) / deviation_);
  }

  std::int64_t unit() const override { return number_unit; }

  std::int64_t loss(Evaluator& evaluator, const Chromosome& chromosome) const override {
    const std::vector<Scratch> covers = evaluator.covers(chromosome);
    return loss(evaluator, {chromosome, covers}, nullptr).total;
  }

  /// Wrong rows are those that are further off than most.
  Loss loss(Evaluator& evaluator, Covered rules, Word* wrong) const override {
    const BitRows& rows = evaluator.rows();
    Predictor predictor(evaluator, rules, 0);
    const auto for_each_word = [&](auto visit) {
      for (std::size_t word = 0; word < rows.words(); ++word) {
        const Word occupied = rows.padding().words[word];
        const Losses losses = losses_of(predictor.of(word, occupied), rows.numbers() + word * 64, scale_);
        visit(word, occupied, losses, static_cast<std::int64_t>(rows.weights()[word]));
      }
      evaluator.spend(2 * work::number_word * rows.words());
    };
    Loss loss;
    for_each_word([&](std::size_t, Word occupied, const Losses& losses, std::int64_t weight) {
      std::int64_t sum = 0;
      for_each_row(occupied, [&](std::uint32_t i, std::int32_t mask) { sum += losses[i] & mask; });
      loss.total += sum * weight;
    });
    if (wrong == nullptr) return loss;
    const auto mean = static_cast<std::int32_t>(loss.total / rows.total_weight());
    for_each_word([&](std::size_t word, Word occupied, const Losses& losses, std::int64_t weight) {
      wrong[word] = occupied & rows_above(losses, mean);
      loss.wrong_weight += std::popcount(wrong[word]) * weight;
    });
    return loss;
  }

  /// A score stays; only a constant is fitted here.
  NewConclusion best_conclusion(Evaluator& evaluator, Covered rules, std::size_t position,
                                std::optional<ClassId> barred) const override {
    const bool is_default = position == rules.covers.size();
    const ClassId now = is_default ? rules.chromosome.otherwise : rules.chromosome.genes[position].then;
    if (is_number(now) && now != barred && rules.chromosome.slots[slot_of(now)].size() > 0) return now;
    const BitRows& rows = evaluator.rows();
    const Scratch decided = evaluator.scratch();
    const std::int64_t weight =
        evaluator.weigh_reaching(rules.covers.first(position), is_default ? nullptr : &rules.covers[position],
                                 rows.all(), rows.weights(), decided.get());
    evaluator.spend(rows.words() * (4 + 64 * weight / rows.total_weight()));
    return round(rows, mean_over(rows, decided.operand(), std::identity()));
  }

  /// Between the row's own number, which suits few other rows, and the one that it gets now.
  NewConclusion conclusion_for(Evaluator& evaluator, Covered rules, std::size_t row, Random& random) const override {
    const double now = Predictor(evaluator, rules, 0).of(row / 64, ~Word{0})[row % 64];
    return round(evaluator.rows(), std::lerp(now, double{evaluator.rows().numbers()[row]}, 0.4 + 0.6 * random.unit()));
  }

  std::unique_ptr<Stake> stake(Evaluator& evaluator, Covered rules, std::size_t position) const override {
    return std::make_unique<NumberStake>(evaluator, rules, position, scale_);
  }

 private:
  double round(const BitRows& rows, double number) const {
    const double exact = number + rows.typical_number(), slack = deviation_ / 200;
    return shortest_decimal(exact - slack, exact + slack, exact);
  }

  double deviation_;
  float scale_;
};

}  // namespace

std::shared_ptr<const Objective> number_objective(const BitRows& rows) {
  return std::make_shared<NumberObjective>(rows);
}

}  // namespace rulegen
