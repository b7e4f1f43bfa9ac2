#include <algorithm>

#include "matcher.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/rules/score.hpp"

namespace rulegen {
namespace {

void add_share(Share& total, Share part) {
  total.hits += part.hits;
  total.rows += part.rows;
}

/// One block's answers or labels as bits.
class ClassBits {
 public:
  ClassBits(std::span<const ClassId> all, RowBlock block, std::size_t classes) {
    if (all.empty()) return;
    cells_ = block.of(all);
    of_class_.resize(classes);
    for (std::size_t row = 0; row < cells_.size(); ++row) {
      if (cells_[row] >= 0) of_class_[cells_[row]].set(row);
    }
    known_ = RowBits::where(cells_, [](ClassId cell) { return cell >= 0; });
  }

  bool given() const { return !cells_.empty(); }
  std::uint64_t count(const RowBits& rows, ClassId id) const { return given() ? (rows & of_class_[id]).count() : 0; }
  Share share(const RowBits& rows, ClassId id) const {
    return given() ? Share{count(rows, id), (rows & known_).count()} : Share{};
  }
  void add_by_class(const RowBits& rows, std::vector<std::uint64_t>& counts) const {
    if (!counts.empty()) (rows & known_).for_each([&](std::size_t row) { ++counts[cells_[row]]; });
  }

 private:
  std::span<const ClassId> cells_;
  std::vector<RowBits> of_class_;
  RowBits known_;
};

struct RuleTally {
  RuleScore score;
  std::uint64_t covered = 0;  ///< Rows of its class on which it is the first rule of that class to hold.
};

RuleScore blank_rule_score(std::size_t classes, Detail detail) {
  const std::vector<std::uint64_t> counts(detail == Detail::confusions ? classes : 0);
  return {.by_answer = counts, .by_label = counts};
}

/// One thread's counts. They are whole numbers, so the order in which they are added up does not matter.
class ThreadTally {
 public:
  ThreadTally(const std::vector<std::vector<ClassId>>& rule_classes, std::size_t classes, Detail detail)
      : rule_classes_(rule_classes), held_(classes) {
    for (const auto& given : rule_classes)
      bases_.emplace_back(given.size(), RuleTally{blank_rule_score(classes, detail)});
  }

  void count(const Matcher& matcher, RowBlock block, Reference reference) {
    const std::vector<RowBits> premises = matcher.test_premises(block);
    const ClassBits answers(reference.answers, block, held_.size());
    const ClassBits labels(reference.labels, block, held_.size());
    for (std::size_t base = 0; base < bases_.size(); ++base) {
      matcher.walk(base, block, premises, [&](RuleIndex rule, const RowBits& holds, const RowBits& decides) {
        const ClassId id = rule_classes_[base][rule];
        RuleTally& tally = bases_[base][rule];
        tally.score.rows += decides.count();
        add_share(tally.score.precision, answers.share(decides, id));
        add_share(tally.score.accuracy, labels.share(decides, id));
        answers.add_by_class(decides, tally.score.by_answer);
        labels.add_by_class(decides, tally.score.by_label);
        tally.covered += (labels.given() ? labels : answers).count(holds.without(held_[id]), id);
        held_[id] = held_[id] | holds;
      });
      for (const ClassId id : rule_classes_[base]) held_[id] = {};
    }
  }

  void add_to(std::vector<Score>& scores) const {
    for (std::size_t base = 0; base < bases_.size(); ++base) {
      for (std::size_t rule = 0; rule < bases_[base].size(); ++rule) {
        add_rule(bases_[base][rule], scores[base], rule, rule_classes_[base][rule]);
      }
    }
  }

 private:
  static void add_rule(const RuleTally& tally, Score& score, std::size_t rule, ClassId id) {
    const RuleScore& part = tally.score;
    RuleScore& total = score.rules[rule];
    total.rows += part.rows;
    add_share(total.precision, part.precision);
    add_share(total.accuracy, part.accuracy);
    std::ranges::transform(total.by_answer, part.by_answer, total.by_answer.begin(), std::plus());
    std::ranges::transform(total.by_label, part.by_label, total.by_label.begin(), std::plus());

    score.rows += part.rows;
    add_share(score.fidelity, part.precision);
    add_share(score.accuracy, part.accuracy);
    score.classes[id].predicted += part.rows;
    score.classes[id].fidelity.hits += part.precision.hits;
    score.classes[id].coverage.hits += tally.covered;
  }

  const std::vector<std::vector<ClassId>>& rule_classes_;
  std::vector<std::vector<RuleTally>> bases_;
  std::vector<RowBits> held_;  ///< For each class, where one of its rules has held so far.
};

std::vector<std::uint64_t> class_counts(std::span<const ClassId> cells, std::size_t classes) {
  std::vector<std::uint64_t> counts(classes);
  for (const ClassId cell : cells) {
    if (cell >= 0) ++counts[cell];
  }
  return counts;
}

/// The figures that do not depend on the rules.
void add_reference(Reference reference, std::vector<Score>& scores) {
  Share network;
  for (std::size_t row = 0; row < std::min(reference.answers.size(), reference.labels.size()); ++row) {
    if (reference.answers[row] < 0 || reference.labels[row] < 0) continue;
    add_share(network, {reference.answers[row] == reference.labels[row] ? 1U : 0U, 1});
  }
  const std::size_t classes = scores.front().classes.size();
  const auto answered = class_counts(reference.answers, classes);
  const auto members = reference.labels.empty() ? answered : class_counts(reference.labels, classes);
  for (Score& score : scores) {
    add_share(score.network_accuracy, network);
    for (std::size_t id = 0; id < classes; ++id) {
      score.classes[id].fidelity.rows += answered[id];
      score.classes[id].coverage.rows += members[id];
    }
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
    score.classes.push_back({.name = name});
    if (detail_ != Detail::confusions) continue;
    for (RuleScore& rule : score.rules) {
      rule.by_answer.push_back(0);
      rule.by_label.push_back(0);
    }
  }
}

void Scorer::add(const Table& table, Reference reference) {
  if (bases_.empty()) return;
  const Matcher matcher(bases_, table);
  const std::size_t threads = std::min<std::size_t>(thread_count(), matcher.blocks());
  std::vector<ThreadTally> tallies(threads, {rule_classes_, scores_.front().classes.size(), detail_});
  parallel_for(threads, [&](std::size_t thread) {
    for (std::size_t index = thread; index < matcher.blocks(); index += threads) {
      tallies[thread].count(matcher, matcher.block(index), reference);
    }
  });
  for (const ThreadTally& tally : tallies) tally.add_to(scores_);
  add_reference(reference, scores_);
}

}  // namespace rulegen
