#include <algorithm>
#include <optional>

#include "matcher.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/rules/score.hpp"

namespace rulegen {
namespace {

/// A block's part of a column that may be empty.
template <class Cell>
std::span<const Cell> part_of(std::span<const Cell> all, RowBlock block) {
  return all.empty() ? all : block.of(all);
}

/// Its hits without its rows, for a share whose rows are counted apart.
Share hits_of(Share share) {
  share.rows = 0;
  if (share.weights) share.weights = {share.weights->hits};
  return share;
}

/// One block's answers or labels as bits.
class ClassBits {
 public:
  ClassBits(std::span<const ClassId> cells, std::size_t classes) : cells_(cells), of_class_(given() ? classes : 0) {
    for (std::size_t row = 0; row < cells.size(); ++row) {
      if (cells[row] >= 0) of_class_[cells[row]].set(row);
    }
    known_ = RowBits::where(cells, [](ClassId cell) { return cell >= 0; });
  }

  bool given() const { return !cells_.empty(); }
  const RowBits& known() const { return known_; }
  const RowBits& of(std::size_t id) const { return given() ? of_class_[id] : known_; }
  void add_by_class(const RowBits& rows, std::vector<std::uint64_t>& counts) const {
    if (!counts.empty()) (rows & known_).for_each([&](std::size_t row) { ++counts[cells_[row]]; });
  }

 private:
  std::span<const ClassId> cells_;
  std::vector<RowBits> of_class_;
  RowBits known_;
};

/// What is known of one block of rows before any rule base is looked at, and is so worked out once for all of them.
class JudgedBlock {
 public:
  JudgedBlock(const Matcher& matcher, std::size_t index, const Reference& reference, std::size_t classes)
      : matcher_(matcher),
        reference_(reference),
        block_(matcher.block(index)),
        premises_(matcher.test_premises(block_)),
        weights_(part_of(reference.weights, block_)),
        answers_(part_of(reference.answers, block_), classes),
        labels_(part_of(reference.labels, block_), classes),
        interest_(part_of(reference.of_interest, block_), 2),
        counted_(weights_.empty() ? RowBits::first(block_.rows)
                                  : RowBits::where(weights_, [](double weight) { return weight > 0; })),
        all_(share(counted_, {})),
        classes_(classes) {
    RowBits right;
    const Share answered = share(answers_.known(), {}), labelled = share(labels_.known(), {});
    for (std::size_t id = 0; id < classes; ++id) {
      right = right | (answers_.of(id) & labels_.of(id));
      classes_[id].answered = among(answered, answers_.of(id));
      classes_[id].labelled = among(labelled, labels_.of(id));
      classes_[id].network_label_rate = share(answers_.of(id), interest_, 1);
      classes_[id].fidelity = share(answers_.of(id), {});
      classes_[id].found = share(labels_.of(id), {});
      classes_[id].decided = share(answers_.of(id), counted_);
    }
    network_accuracy_ = share(answers_.known() & labels_.known(), right);
  }

  /// `index` is the base's position in the matcher, and `given` has the class of each of its rules.
  void add_to(Score& score, const RuleBase& base, std::size_t index, std::span<const ClassId> given) const {
    std::vector<double> predicted(base.gives_numbers() ? block_.rows : 0);
    if (base.gives_numbers()) matcher_.numbers(index, block_, premises_, predicted.data());
    std::vector<RowBits> held(classes_.size());  // For each class, where one of its rules has held so far.
    RowBits decided = counted_;
    matcher_.walk(index, block_, premises_, [&](RuleIndex rule, const RowBits& holds, const RowBits& decides) {
      const ClassId id = given[rule];
      add_rule(score, score.rules[rule], id, holds, decides);
      if (base.gives_numbers()) return add_numbers(score, score.rules[rule], decides & counted_, predicted);
      if (id < 0) {
        decided = decided.without(decides);
        return;
      }
      const RowBits& members = (labels_.given() ? labels_ : answers_).of(id);
      score.classes[id].coverage += hits_of(among(all_, members & holds.without(held[id])));
      held[id] = held[id] | holds;
    });
    score.rows += all_.rows;
    score.decided += among(all_, decided);
    score.network_accuracy += network_accuracy_;
    for (std::size_t id = 0; id < classes_.size(); ++id) {
      add_class_rows(score.classes[id], classes_[id]);
      score.classes[id].decided += base.standalone() ? share(answers_.of(id), decided) : classes_[id].decided;
    }
  }

 private:
  double weight(std::size_t row) const { return weights_.empty() ? 1 : weights_[row]; }

  /// `whole` with those of its rows as hits.
  Share among(Share whole, const RowBits& hits) const {
    const RowBits counted = hits & counted_;
    whole.hits = counted.count();
    if (whole.weights) counted.for_each([&](std::size_t row) { whole.weights->hits += weights_[row]; });
    return whole;
  }

  Share share(const RowBits& rows, const RowBits& hits) const {
    const RowBits counted = rows & counted_;
    Share whole{0, counted.count()};
    if (!weights_.empty()) {
      Share::Weights sums;
      counted.for_each(
          [&](std::size_t row) { sums.rows += weights_[row], sums.squares += weights_[row] * weights_[row]; });
      whole.weights = sums;
    }
    return among(whole, rows & hits);
  }

  Share share(const RowBits& rows, const ClassBits& actual, std::size_t id) const {
    return actual.given() ? share(rows & actual.known(), actual.of(id)) : Share{};
  }

  void add_rule(Score& score, RuleScore& rule, ClassId id, const RowBits& holds, const RowBits& decides) const {
    const Share taken = among(all_, decides);
    rule.share += taken;
    rule.rows += taken.hits;
    rule.alone.share += among(all_, holds);
    answers_.add_by_class(decides & counted_, rule.by_answer);
    labels_.add_by_class(decides & counted_, rule.by_label);
    if (id < 0) return;
    rule.alone.precision += share(holds, answers_, id);
    rule.alone.accuracy += share(holds, labels_, id);

    ClassScore& of = score.classes[id];
    const Share precision = share(decides, answers_, id), accuracy = share(decides, labels_, id);
    for (Share* total : {&rule.precision, &of.precision, &score.fidelity}) *total += precision;
    for (Share* total : {&rule.accuracy, &of.accuracy, &score.accuracy}) *total += accuracy;
    of.predicted += taken.hits;
    of.given += hits_of(taken);
    of.fidelity += hits_of(precision);
    of.found += hits_of(accuracy);
    of.label_rate += share(decides, interest_, 1);
  }

  void add_numbers(Score& score, RuleScore& rule, const RowBits& decides, std::span<const double> predicted) const {
    const auto compare = [&](std::span<const double> actual, Differences& of_rule, Differences& of_all) {
      if (actual.empty()) return;
      decides.for_each([&](std::size_t row) {
        of_rule.add(predicted[row], actual[block_.first + row], weight(row));
        of_all.add(predicted[row], actual[block_.first + row], weight(row));
      });
    };
    compare(reference_.answer_numbers, rule.from_network, score.from_network);
    compare(reference_.label_numbers, rule.from_labels, score.from_labels);
    decides.for_each([&](std::size_t row) {
      rule.given.add(predicted[row]);
      rule.far_outside += reference_.usual.far_from(predicted[row]) ? 1 : 0;
    });
  }

  /// What a class's figures gain from this block whatever the rules are.
  void add_class_rows(ClassScore& of, const ClassScore& here) const {
    of.given += all_;
    of.fidelity += here.fidelity;
    of.found += here.found;
    of.coverage += labels_.given() ? here.found : here.fidelity;
    of.answered += here.answered;
    of.labelled += here.labelled;
    of.network_label_rate += here.network_label_rate;
  }

  const Matcher& matcher_;
  const Reference& reference_;
  RowBlock block_;
  std::vector<RowBits> premises_;
  std::span<const double> weights_;
  ClassBits answers_, labels_, interest_;
  RowBits counted_;  ///< The rows with a weight above 0.
  Share all_;
  std::vector<ClassScore> classes_;  ///< The figures, and the rows of the shares, that no rule changes.
  Share network_accuracy_;
};

/// Measures the model itself against the labels.
void judge_model(const Reference& reference, AucCounter& ranking, Differences& from_labels) {
  const auto weight = [&](std::size_t row) { return reference.weights.empty() ? 1 : reference.weights[row]; };
  for (std::size_t row = 0; row < std::min(reference.probabilities.size(), reference.of_interest.size()); ++row) {
    if (reference.of_interest[row] >= 0)
      ranking.add(reference.probabilities[row], reference.of_interest[row] == 1, weight(row));
  }
  for (std::size_t row = 0; row < std::min(reference.answer_numbers.size(), reference.label_numbers.size()); ++row) {
    if (weight(row) > 0 && !std::isnan(reference.answer_numbers[row]))
      from_labels.add(reference.answer_numbers[row], reference.label_numbers[row], weight(row));
  }
}

}  // namespace

Scorer::Scorer(std::span<const RuleBase> bases, std::span<const std::string> classes, Detail detail)
    : bases_(bases.begin(), bases.end()), detail_(detail) {
  for (const RuleBase& base : bases) {
    rule_classes_.push_back(rule_classes(base, classes));
    scores_.emplace_back().rules.resize(base.rules.size() + 1);
  }
  for (const std::string& name : classes) add_class(name);
}

void Scorer::add_class(const std::string& name) {
  for (Score& score : scores_) {
    ClassScore late{.name = name};
    if (!score.classes.empty()) {  // None of the rows so far had it.
      late.given = score.classes.front().given;
      late.answered = score.classes.front().answered;
      late.labelled = score.classes.front().labelled;
    }
    for (Share* share : {&late.given, &late.answered, &late.labelled}) {
      share->hits = 0;
      if (share->weights) share->weights->hits = 0;
    }
    score.classes.push_back(std::move(late));
    if (detail_ != Detail::confusions) continue;
    for (RuleScore& rule : score.rules) {
      rule.by_answer.push_back(0);
      rule.by_label.push_back(0);
    }
  }
}

void Scorer::add(const Table& table, const Reference& reference) {
  if (bases_.empty()) return;
  const Matcher matcher(bases_, table);
  // Each base adds up its blocks in their order, so sums of weights do not depend on the number of threads.
  const std::size_t batch = 4 * static_cast<std::size_t>(thread_count());
  for (std::size_t first = 0; first < matcher.blocks(); first += batch) {
    std::vector<std::optional<JudgedBlock>> blocks(std::min(batch, matcher.blocks() - first));
    parallel_for(blocks.size(),
                 [&](std::size_t i) { blocks[i].emplace(matcher, first + i, reference, scores_[0].classes.size()); });
    parallel_for(bases_.size(), [&](std::size_t base) {
      for (const auto& block : blocks) block->add_to(scores_[base], bases_[base], base, rule_classes_[base]);
    });
  }
  judge_model(reference, ranking_, network_from_labels_);
  const std::optional<Auc> auc = ranking_.auc();
  for (Score& score : scores_) {
    score.network_auc = auc;
    score.network_from_labels = network_from_labels_;
  }
}

}  // namespace rulegen
