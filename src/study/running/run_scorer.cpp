#include "running/run_scorer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "rulegen/report/text.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/sample/queries.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_scored_queries = 65536;
constexpr std::size_t most_scored_cells = 1 << 23;
constexpr std::size_t most_compared_rows = 2048;

Table some_rows(const Table& table, std::size_t most, Random& random) {
  std::vector<RowIndex> rows(table.rows);
  std::iota(rows.begin(), rows.end(), 0);
  random.shuffle(rows);
  rows.resize(std::min(most, rows.size()));
  return table.select(rows);
}

JudgedRows queries_near(const Table& table, const Subject& subject, Random& random) {
  const std::size_t count = std::min(most_scored_queries, most_scored_cells / table.columns.size());
  Table origins = some_rows(table, count, random);
  const QueryMaker maker(std::move(origins), 1, random());
  JudgedRows queries{maker.empty_table()};
  maker.fill(queries.table, count, random);
  queries.answers = subject.outcomes_of(queries.table);
  return queries;
}

/// The mean, over the sizes up to `limit` on a logarithmic scale, of the largest member's fidelity within each.
double mean_over_sizes(std::span<const ScoredBase> front, std::span<const double> fidelities, std::size_t limit) {
  double area = 0;
  std::size_t member = 0;
  for (std::size_t size = 1; size <= limit; ++size) {
    while (member + 1 < front.size() && front[member + 1].base.size() <= size) ++member;
    area += fidelities[member] * std::log1p(1 / static_cast<double>(size));
  }
  // Rounded, so that results.csv holds exactly the numbers that are ranked.
  constexpr double steps = 1e7;
  return std::round(steps * area / std::log1p(static_cast<double>(limit))) / steps;
}

std::vector<std::string> distinct_premises(const RuleBase& base) {
  std::set<std::string> texts;
  for (const Rule& rule : base.rules) {
    for (const Premise& premise : rule.premises) texts.insert(premise_text(premise));
  }
  return {texts.begin(), texts.end()};
}

}  // namespace

RunScorer::RunScorer(const Subject& subject, const Settings& settings)
    : subject_(subject), size_limit_(settings.limits.max_total_premises) {
  Random random(settings.seed, "judge");
  if (subject.model->answers_queries()) queries_ = queries_near(subject.test->table, subject, random);
  compared_ =
      some_rows(subject.model->answers_queries() ? queries_.table : subject.test->table, most_compared_rows, random);
}

std::vector<double> RunScorer::fidelities(const RunResults& results) const {
  std::vector<RuleBase> bases;
  for (const ScoredBase& member : results.front) bases.push_back(member.base);
  const std::vector<Score> scores =
      queries() == 0 ? std::vector<Score>(bases.size())
                     : score_front(bases, queries_.table, subject_.classes, {queries_.answers.classes});
  std::vector<double> shares;
  for (std::size_t i = 0; i < bases.size(); ++i) {
    const Share on_test = results.front[i].test->fidelity;
    shares.push_back(Share{on_test.hits + scores[i].fidelity.hits, on_test.rows + scores[i].fidelity.rows}.value());
  }
  return shares;
}

void RunScorer::score(const RunResults& results, RunRecord& record) const {
  const std::vector<double> held_out = fidelities(results);
  const ScoredBase& chosen = results.chosen();
  Measures& measures = record.measures;
  measures.front_quality = mean_over_sizes(results.front, held_out, size_limit_);
  measures.held_out_fidelity = held_out[results.recommended];
  measures.test_fidelity = chosen.test->fidelity.value();
  if (chosen.test->accuracy.known()) measures.test_accuracy = chosen.test->accuracy.value();
  measures.premises = static_cast<double>(chosen.base.size());
  measures.rules = static_cast<double>(chosen.base.rules.size());

  const std::vector<ClassId> classes = classify(chosen.base, compared_, subject_.classes);
  record.classes.assign(classes.begin(), classes.end());
  record.premises = distinct_premises(chosen.base);
}

}  // namespace rulegen
