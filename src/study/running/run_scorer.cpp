#include "running/run_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "rulegen/core/error.hpp"
#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/sample/queries.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_scored_queries = 65536;
constexpr std::size_t most_scored_cells = 1 << 23;
constexpr std::size_t most_compared_rows = 2048;

std::vector<RowIndex> some_rows(const Table& table, std::size_t most, Random& random) {
  std::vector<RowIndex> rows(table.rows);
  std::iota(rows.begin(), rows.end(), 0);
  random.shuffle(rows);
  rows.resize(std::min(most, rows.size()));
  return rows;
}

JudgedRows queries_near(const JudgedRows& test, const Subject& subject, Random& random) {
  const Table& table = test.table;
  const std::size_t count = std::min(most_scored_queries, most_scored_cells / table.columns.size());
  const std::vector<RowIndex> origins = some_rows(table, count, random);
  const QueryMaker maker(table.select(origins), 1, random(), subject.layout.one_hot);
  JudgedRows queries{maker.empty_table()};
  for (const RowIndex origin : maker.fill(queries.table, count, random)) {
    if (!test.weights.empty()) queries.weights.push_back(test.weights[origins[origin]]);
  }
  queries.answers = subject.outcomes_of(queries.table);
  return queries;
}

/// The mean, over the sizes up to `limit` on a logarithmic scale, of the largest member's quality within each.
double mean_over_sizes(std::span<const ScoredBase> front, std::span<const double> qualities, std::size_t limit) {
  double area = 0;
  std::size_t member = 0;
  for (std::size_t size = 1; size <= limit; ++size) {
    while (member + 1 < front.size() && front[member + 1].base.size() <= size) ++member;
    area += qualities[member] * std::log1p(1 / static_cast<double>(size));
  }
  // Rounded, so that results.csv holds exactly the numbers that are ranked.
  constexpr double steps = 1e7;
  return std::round(steps * area / std::log1p(static_cast<double>(limit))) / steps;
}

/// Scores of two runs never match to the digit, so a score counts by the premises and the columns of its terms.
std::vector<std::string> distinct_premises(const RuleBase& base) {
  std::set<std::string> texts;
  for (const ColumnUse& column : columns_of(base)) {
    for (const Premise* premise : column.tests) texts.insert(premise_text(*premise));
  }
  for (const Scorecard& score : base.scores) {
    for (const ScoreTerm& term : score.terms) {
      if (!term.column.empty()) texts.insert(term.column);
    }
  }
  return {texts.begin(), texts.end()};
}

}  // namespace

RunScorer::RunScorer(const Subject& subject, const Settings& settings)
    : subject_(subject),
      size_limit_(settings.limits.max_total_premises),
      quality_(subject.decision.number      ? Quality::r_squared
               : settings.limits.standalone ? Quality::decided
                                            : Quality::fidelity) {
  Random random(settings.seed, "judge");
  if (subject.model->answers_queries()) queries_ = queries_near(*subject.test, subject, random);
  const Table& held_out = queries() > 0 ? queries_.table : subject.test->table;
  compared_ = held_out.select(some_rows(held_out, most_compared_rows, random));
}

std::vector<Score> RunScorer::held_out_scores(const RunResults& results) const {
  std::vector<RuleBase> bases;
  for (const ScoredBase& member : results.front) bases.push_back(member.base);
  Scorer scorer(bases, subject_.classes, Detail::totals);
  for (const JudgedRows* rows : {&*subject_.test, &queries_}) {
    if (rows->table.rows == 0) continue;
    scorer.add(rows->table,
               {.answers = rows->answers.classes, .weights = rows->weights, .answer_numbers = rows->answers.numbers});
  }
  return scorer.scores();
}

void RunScorer::score(const RunResults& results, RunRecord& record) const {
  const bool numbers = quality_ == Quality::r_squared;
  const auto figure = [numbers](const Share& of_classes, const Differences& of_numbers) {
    if (numbers) return of_numbers.known() ? of_numbers.r_squared().value_or(unmeasured) : unmeasured;
    return of_classes.known() ? of_classes.value() : unmeasured;
  };
  const std::vector<Score> held_out = held_out_scores(results);
  std::vector<double> qualities;
  for (const Score& score : held_out) {
    qualities.push_back(figure(quality_ == Quality::decided ? score.decided : score.fidelity, score.from_network));
    if (std::isnan(qualities.back())) throw InputError("the model gives one number for all held-out rows");
  }
  const ScoredBase& chosen = results.chosen();
  const Score& of_chosen = held_out[results.recommended];
  Measures& measures = record.measures;
  measures.front_quality = mean_over_sizes(results.front, qualities, size_limit_);
  measures.held_out_fidelity = figure(of_chosen.fidelity, of_chosen.from_network);
  if (quality_ == Quality::decided) measures.held_out_decided = of_chosen.decided.value();
  measures.test_fidelity = figure(chosen.test->fidelity, chosen.test->from_network);
  measures.test_accuracy = figure(chosen.test->accuracy, chosen.test->from_labels);
  measures.premises = static_cast<double>(chosen.base.size());
  measures.rules = static_cast<double>(chosen.base.rules.size());

  if (!numbers) {
    const std::vector<ClassId> classes = classify(chosen.base, compared_, subject_.classes);
    record.classes.assign(classes.begin(), classes.end());
  }
  record.premises = distinct_premises(chosen.base);
}

}  // namespace rulegen
