#include <algorithm>
#include <cmath>

#include "class_stake.hpp"
#include "rulegen/search/objective.hpp"

namespace rulegen {
namespace {

/// Rows that rules decide, by the sample's weights and by a count of the table's own.
struct Decided {
  std::int64_t all = 0;
  std::int64_t wrong = 0;
  std::int64_t real = 0;
  std::int64_t real_wrong = 0;

  Decided operator+(const Decided& other) const {
    return {all + other.all, wrong + other.wrong, real + other.real, real_wrong + other.real_wrong};
  }
};

/// The least agreement, as the search keeps it: exactly on the table's rows, and with a margin on the sample, because
/// it must also hold on rows that nobody has seen.
class Promise {
 public:
  Promise(const BitRows& rows, double min_agreement)
      : real_allowed_(1 - min_agreement + 1e-12),
        real_row_weight_(static_cast<double>(rows.total_weight()) /
                         static_cast<double>(std::max<std::size_t>(1, rows.real_rows()))),
        // A rule that fits a few rows by luck is held to have half a wrong row more.
        luck_(min_agreement < 1
                  ? 0.5 * static_cast<double>(rows.total_weight()) / static_cast<double>(rows.sample_rows())
                  : 0) {
    // Queries are only as true to unseen rows as the table is, so the margin is a share of its standard error.
    const double error = std::sqrt(real_allowed_ * min_agreement / static_cast<double>(rows.real_rows() + 1));
    // With no queries the search fits the table's chance errors too, which takes a wider one.
    const double standard_errors = rows.sample_rows() > rows.real_rows() ? 0.8 : 4;
    allowed_ = std::max(real_allowed_ / 4, real_allowed_ - standard_errors * error);
  }

  /// By how much weight the wrong rows are too many; 0 when the promise holds.
  std::int64_t excess(const Decided& rows) const {
    if (rows.all == 0) return 0;
    const double over = static_cast<double>(rows.wrong) + luck_ - allowed_ * static_cast<double>(rows.all);
    const double real_over = static_cast<double>(rows.real_wrong) - real_allowed_ * static_cast<double>(rows.real);
    return static_cast<std::int64_t>(std::ceil(std::max(0.0, over) + std::max(0.0, real_over) * real_row_weight_));
  }

  /// A rule that agrees on just enough rows has about this many right rows for each wrong one at its edges.
  double breakage() const { return std::min(200.0, 0.25 / allowed_); }

 private:
  double real_allowed_;
  double real_row_weight_;
  double luck_;
  double allowed_;
};

/// Runs the evaluator's program on one class's rows, which count as right or as wrong.
Decided tally(Evaluator& evaluator, ClassId answer, bool wrong, Word* out = nullptr, Tally* rows_found = nullptr) {
  const BitRows& rows = evaluator.rows();
  const Tally found = evaluator.run(false, rows.range_of(answer), rows.weights(), out);
  const std::int64_t real =
      found.rows == 0 ? 0 : evaluator.run(false, rows.real_range_of(answer), rows.real_counts(), nullptr).weight;
  if (rows_found != nullptr) *rows_found = {rows_found->rows + found.rows, rows_found->weight + found.weight};
  return {found.weight, wrong ? found.weight : 0, real, wrong ? real : 0};
}

Decided tally_rule(Evaluator& evaluator, ClassId then, Word* out = nullptr, Effect* effect = nullptr) {
  Decided sum;
  for (ClassId answer = 0; answer < evaluator.rows().classes(); ++answer) {
    Tally* side = effect == nullptr ? nullptr : answer == then ? &effect->fixed : &effect->broken;
    sum = sum + tally(evaluator, answer, answer != then, out, side);
  }
  return sum;
}

Operand occupied(const BitRows& rows) { return {rows.padding().words, 0}; }

/// All the rules but one as sets of rows. A row on which rules of two classes hold is really undecided, but counts as
/// wrong here, which is on the safe side and keeps the sums simple.
struct Union {
  Union(Evaluator& evaluator, Covered rules, std::size_t except)
      : decided(evaluator.scratch()), wrong(evaluator.scratch()) {
    for (ClassId answer = 0; answer < evaluator.rows().classes(); ++answer) {
      const auto join = [&](bool only_wrong, Word* out) {
        evaluator.start();
        for (std::size_t i = 0; i < rules.covers.size(); ++i) {
          if (i == except || (only_wrong && rules.chromosome.genes[i].then == answer)) continue;
          evaluator.add(rules.covers[i].operand());
          evaluator.end_step(true);
        }
        evaluator.add(evaluator.rows().padding());
        evaluator.end_step(false);
        return tally(evaluator, answer, false, out);
      };
      const Decided all = join(false, decided.get());
      const Decided bad = join(true, wrong.get());
      totals = totals + Decided{all.all, bad.all, all.real, bad.real};
    }
  }

  Scratch decided, wrong;
  Decided totals;
};

class StandaloneStake : public Stake {
 public:
  StandaloneStake(Evaluator& evaluator, const Promise& promise, Covered rules, std::size_t position)
      : evaluator_(evaluator),
        promise_(promise),
        owner_(rules.chromosome),
        then_(owner_.genes[position].then),
        others_(evaluator, rules, position),
        all_(evaluator.scratch()),
        covered_(evaluator.scratch()) {
    std::copy_n(occupied(evaluator.rows()).words, evaluator.rows().words(), all_.get());
  }

  /// Rows that other rules have decided still count for this one's agreement.
  const Scratch& rows() const override { return all_; }

  Effect effect(const Scratch& among, std::span<const Literal> literals, Word* out) override {
    if (out == nullptr) out = covered_.get();
    evaluator_.start();
    evaluator_.add(among.operand());
    evaluator_.add(owner_, literals);
    evaluator_.end_step(true);
    const std::int64_t own_excess = promise_.excess(tally_rule(evaluator_, then_, out));

    Effect effect;
    const Decided added = beyond(out, others_.decided, &effect);
    Decided joined = others_.totals + Decided{added.all, 0, added.real, 0};
    const Decided spoilt = beyond(out, others_.wrong, nullptr);
    joined.wrong += spoilt.wrong;
    joined.real_wrong += spoilt.real_wrong;

    const std::int64_t excess = own_excess + promise_.excess(joined);
    effect.gain = excess > 0 ? -excess : added.all;
    effect.broken.weight = std::llround(promise_.breakage() * static_cast<double>(effect.broken.weight));
    return effect;
  }

  void draw_rows(const Scratch& among, const Effect& effect, double count, double breakage, Random& random,
                 std::vector<RowGain>& drawn) override {
    Scratch open = evaluator_.scratch();
    start_beyond(among.get(), others_.decided);
    evaluator_.run(false, evaluator_.rows().all(), nullptr, open.get());
    ClassStake plain(evaluator_, owner_, std::move(open), then_);
    breakage *= promise_.breakage() * std::exp2(2 * random.unit() - 1);
    plain.draw_rows(plain.rows(), effect, count, breakage, random, drawn);
  }

 private:
  void start_beyond(const Word* covered, const Scratch& known) {
    evaluator_.start();
    evaluator_.add({covered, 0});
    evaluator_.add({known.get(), ~Word{0}});
    evaluator_.end_step(true);
  }

  Decided beyond(const Word* covered, const Scratch& known, Effect* effect) {
    start_beyond(covered, known);
    return tally_rule(evaluator_, then_, nullptr, effect);
  }

  Evaluator& evaluator_;
  const Promise& promise_;
  const Chromosome& owner_;
  ClassId then_;
  Union others_;
  Scratch all_, covered_;
};

class StandaloneObjective : public Objective {
 public:
  StandaloneObjective(const BitRows& rows, double min_agreement) : promise_(rows, min_agreement) {}

  bool ordered() const override { return false; }

  std::int64_t loss(Evaluator& evaluator, const Chromosome& chromosome) const override {
    const std::vector<Scratch> covers = evaluator.covers(chromosome);
    return loss(evaluator, {chromosome, covers}, nullptr).total;
  }

  Loss loss(Evaluator& evaluator, Covered rules, Word* wrong) const override {
    const BitRows& rows = evaluator.rows();
    const Union all(evaluator, rules, rules.covers.size());
    std::int64_t excess = promise_.excess(all.totals);
    for (std::size_t i = 0; i < rules.covers.size(); ++i) {
      evaluator.start();
      evaluator.add(rules.covers[i].operand());
      evaluator.add(occupied(rows));
      evaluator.end_step(true);
      excess += promise_.excess(tally_rule(evaluator, rules.chromosome.genes[i].then));
    }
    for (std::size_t word = 0; wrong != nullptr && word < rows.words(); ++word) {
      wrong[word] = occupied(rows).words[word] & ~all.decided.get()[word];
    }
    const std::int64_t open = rows.total_weight() - all.totals.all;
    return {excess > 0 ? rows.total_weight() + excess : open, open};
  }

  NewConclusion best_conclusion(Evaluator& /*evaluator*/, Covered rules, std::size_t position,
                                std::optional<ClassId> /*barred*/) const override {
    return position < rules.covers.size() ? rules.chromosome.genes[position].then : undecided;
  }

  std::unique_ptr<Stake> stake(Evaluator& evaluator, Covered rules, std::size_t position) const override {
    return std::make_unique<StandaloneStake>(evaluator, promise_, rules, position);
  }

 private:
  Promise promise_;
};

}  // namespace

std::shared_ptr<const Objective> standalone_objective(const BitRows& rows, double min_agreement) {
  return std::make_shared<StandaloneObjective>(rows, min_agreement);
}

}  // namespace rulegen
