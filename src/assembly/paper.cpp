#include "paper.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "rulegen/rules/score.hpp"

namespace rulegen {
namespace {

/// The rows of each class.
using Counts = std::vector<std::uint64_t>;

/// The rows that each rule of a list decides, then those that it leaves to the default.
std::vector<Counts> decided_rows(const std::vector<Rule>& rules, const ClassifiedRows& rows) {
  std::vector<Counts> counts;
  Score score = score_rules({rules, rows.classes.front()}, rows.table, rows.classes, {.answers = rows.row_classes});
  for (RuleScore& rule : score.rules) counts.push_back(std::move(rule.by_answer));
  return counts;
}

double share(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? std::numeric_limits<double>::quiet_NaN() : static_cast<double>(part) / static_cast<double>(whole);
}

std::uint64_t total(const Counts& counts) { return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}); }

/// Of rules of one class that are joined by OR.
struct Merit {
  double coverage = 0;      ///< NaN when the class has no rows.
  double precision = 0;     ///< NaN when they fire on none.
  double accuracy = 0;      ///< The rows that they are right to take or right to leave.
  bool misleading = false;  ///< They fire on the class's rows no more often than on the others.
};

Merit merit_of(const std::vector<Rule>& rules, std::size_t class_id, const ClassifiedRows& rows) {
  std::vector<Counts> counts = decided_rows(rules, rows);
  const std::uint64_t missed = counts.back()[class_id];
  const std::uint64_t left = total(counts.back());
  counts.pop_back();
  std::uint64_t hits = 0;
  std::uint64_t fired = 0;
  for (const Counts& rule : counts) {
    hits += rule[class_id];
    fired += total(rule);
  }
  return {share(hits, hits + missed), share(hits, fired), share(hits + left - missed, fired + left),
          fired > 0 && hits * left <= missed * fired};
}

std::vector<Rule> rules_for(std::span<const Rule> rules, const std::string& name) {
  std::vector<Rule> found;
  std::ranges::copy_if(rules, std::back_inserter(found), [&](const Rule& rule) { return rule.then == name; });
  return found;
}

struct RatedRule {
  Rule rule;
  Merit merit;
};

class PaperSelection {
 public:
  PaperSelection(const ClassifiedRows& training, const RuleLimits& limits, const AssemblyOptions& options)
      : training_(training), limits_(limits), options_(options), class_rows_(decided_rows({}, training).back()) {}

  PaperChoice choose(std::span<const Rule> rules) && {
    choice_.changes.proven_minimal = true;
    std::vector<RatedRule> chosen;
    for (std::size_t class_id = 0; class_id < training_.classes.size(); ++class_id) {
      if (class_rows_[class_id] == 0) continue;
      const std::vector<Rule> simplified = simplify_class(rules_for(rules, training_.classes[class_id]), class_id);
      std::ranges::move(enough_of(ranked(simplified, class_id), class_id), std::back_inserter(chosen));
    }
    order(chosen);
    for (RatedRule& rated : chosen) choice_.rules.push_back(std::move(rated.rule));
    add_lists();
    return std::move(choice_);
  }

 private:
  /// Misleading rules go first: being the shortest, they would absorb the good ones.
  std::vector<Rule> simplify_class(std::vector<Rule> rules, std::size_t class_id) {
    std::erase_if(rules, [&](const Rule& rule) { return merit_of({rule}, class_id, training_).misleading; });
    Simplified result = simplify({rules}, limits_, options_.simplify_steps / training_.classes.size());
    choice_.changes.add(result.changes);
    // Rules that always hold leave nothing to choose from; the class can still be the default.
    return std::move(result.base.rules);
  }

  /// The rules that are short enough and fire at all, the best first.
  std::vector<RatedRule> ranked(const std::vector<Rule>& rules, std::size_t class_id) const {
    std::vector<RatedRule> rated;
    for (const Rule& rule : rules) {
      if (rule.size() >= options_.prem || rule.size() > limits_.max_premises) continue;
      const Merit merit = merit_of({rule}, class_id, training_);
      if (merit.coverage > 0 && !merit.misleading) rated.push_back({rule, merit});
    }
    std::ranges::stable_sort(rated, std::greater(), [](const RatedRule& rule) { return rule.merit.accuracy; });
    return rated;
  }

  /// Those that cover enough alone; failing that, the best ones together until they do.
  std::vector<RatedRule> enough_of(const std::vector<RatedRule>& ranking, std::size_t class_id) {
    std::vector<RatedRule> chosen;
    std::ranges::copy_if(ranking, std::back_inserter(chosen),
                         [&](const RatedRule& rated) { return rated.merit.coverage >= options_.maxaccuracy; });
    if (!chosen.empty()) return chosen;
    std::vector<Rule> together;
    double coverage = 0;
    for (const RatedRule& rated : ranking) {
      together.push_back(rated.rule);
      const double before = std::exchange(coverage, merit_of(together, class_id, training_).coverage);
      if (coverage > before) chosen.push_back(rated);
      if (coverage >= options_.maxaccuracy) return chosen;
    }
    choice_.warnings.push_back(
        fmt::format("The rules for {:?} with fewer than {} premises (rules.prem) cover {:.1f}% of its training rows, "
                    "short of rules.maxaccuracy, {:g}%.",
                    training_.classes[class_id], options_.prem, 100 * coverage, 100 * options_.maxaccuracy));
    return chosen;
  }

  /// The more precise rule wins. When classes must stay together, each goes where its best rule would.
  void order(std::vector<RatedRule>& chosen) const {
    std::ranges::stable_sort(chosen, std::greater(), [](const RatedRule& rated) { return rated.merit.precision; });
    if (!limits_.grouped) return;
    std::map<std::string, std::size_t> places;
    for (const RatedRule& rated : chosen) places.try_emplace(rated.rule.then.name(), places.size());
    std::ranges::stable_sort(chosen, {}, [&](const RatedRule& rated) { return places.at(rated.rule.then.name()); });
  }

  /// Each list's default is the commonest class among the rows that it leaves, or else among all.
  void add_lists() {
    const std::vector<Counts> decided = decided_rows(choice_.rules, training_);
    Counts left = class_rows_;
    RuleBase list;
    for (std::size_t count = 0; limits_.allow(list); ++count) {
      const Counts& votes = total(left) > 0 ? left : class_rows_;
      list.otherwise = training_.classes[std::ranges::max_element(votes) - votes.begin()];
      choice_.lists.push_back(list);
      if (count == choice_.rules.size()) break;
      list.rules.push_back(choice_.rules[count]);
      std::ranges::transform(left, decided[count], left.begin(), std::minus());
    }
  }

  const ClassifiedRows& training_;
  const RuleLimits& limits_;
  const AssemblyOptions& options_;
  Counts class_rows_;
  PaperChoice choice_;
};

}  // namespace

PaperChoice choose_as_in_paper(std::span<const Rule> rules, const ClassifiedRows& training, const RuleLimits& limits,
                               const AssemblyOptions& options) {
  return PaperSelection(training, limits, options).choose(rules);
}

PaperFigures paper_figures(std::span<const Rule> rules, const ClassifiedRows& rows) {
  PaperFigures figures{.generalisation = 1 - share(rules.size(), rows.table.rows)};
  for (std::size_t class_id = 0; class_id < rows.classes.size(); ++class_id) {
    figures.coverage.push_back(merit_of(rules_for(rules, rows.classes[class_id]), class_id, rows).coverage);
  }
  return figures;
}

}  // namespace rulegen
