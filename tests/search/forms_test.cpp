#include <cmath>
#include <numeric>

#include "rulegen/data/thresholds.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "rulegen/sample/draw.hpp"
#include "samples.hpp"
#include "support/catch.hpp"

// Scores, standalone rules and numbers. The rules module's evaluator, which shares no code with the search, is the
// judge.
namespace rulegen::test {
namespace {

const std::vector<std::string> no_yes{"no", "yes"};

/// Five numbers from 0 to 10, of which the last is sometimes missing, and a category.
Table random_rows(std::size_t rows, std::uint64_t seed) {
  Table table{
      "t.csv", {{"a"}, {"b"}, {"c"}, {"d"}, {"e"}, {"kind", ColumnKind::categorical, {}, {}, {"p", "q", "r"}}}, rows};
  Random random(seed);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t i = 0; i < 5; ++i)
      table.columns[i].numbers.push_back(i == 4 && random.chance(0.1) ? NAN : std::round(random.unit() * 1000) / 100);
    table.columns[5].codes.push_back(static_cast<std::int32_t>(random.below(3)));
  }
  return table;
}

using Formula = double (*)(const Table&, std::size_t);

double cell(const Table& table, std::size_t column, std::size_t row) { return table.columns[column].numbers[row]; }

double oblique(const Table& t, std::size_t row) {
  return 2 * cell(t, 0, row) - cell(t, 1, row) + 0.5 * cell(t, 2, row) + (t.columns[5].codes[row] == 1 ? 4 : 0) - 9.001;
}

double three_of_five(const Table& t, std::size_t row) {
  double count = 0;
  for (std::size_t i = 0; i < 5; ++i) count += cell(t, i, row) >= 5 ? 1 : 0;
  return count - 2.5;
}

double kinked(const Table& t, std::size_t row) {
  return 100 + 3 * cell(t, 0, row) + 8 * std::max(0.0, cell(t, 1, row) - 6) - (t.columns[5].codes[row] == 0 ? 12 : 0);
}

Outcomes outcomes_by(Formula formula, const Table& table, bool numbers) {
  Outcomes outcomes;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (numbers) outcomes.numbers.push_back(formula(table, row));
    if (!numbers) outcomes.classes.push_back(formula(table, row) >= 0 ? 1 : 0);
  }
  return outcomes;
}

/// A search on just the table's rows, so that its fidelity can be counted from the table.
struct Trial {
  Trial(Formula formula, bool numbers, ScoreUse scores, bool standalone = false)
      : table(random_rows(3000, 1)), outcomes(outcomes_by(formula, table, numbers)) {
    auto options = defaults<SampleOptions>();
    options.queries = 0;
    auto limits = defaults<RuleLimits>();
    limits.max_total_premises = 12;
    limits.scores = scores;
    limits.standalone = standalone;
    const std::vector<std::string> classes = numbers ? std::vector<std::string>() : no_yes;
    const AnsweredRows rows{.table = table,
                            .answers = outcomes,
                            .classes = classes,
                            .oracle = [=](const Table& queries) { return outcomes_by(formula, queries, numbers); },
                            .keep_values = true};
    problem.emplace(draw_samples(rows, options, {}, 1).fit, limits);
  }

  std::vector<Found> front(int generations) const {
    return evolved(*problem, defaults<SearchOptions>(), generations).front();
  }

  double fidelity(const RuleBase& base) const {
    double right = 0, squares = 0, spread = 0;
    if (!base.gives_numbers()) {
      const std::vector<ClassId> given = classify(base, table, no_yes);
      for (std::size_t row = 0; row < table.rows; ++row) right += given[row] == outcomes.classes[row] ? 1 : 0;
      return right / static_cast<double>(table.rows);
    }
    const std::vector<double> given = predict_numbers(base, table);
    const double mean = std::reduce(outcomes.numbers.begin(), outcomes.numbers.end()) / static_cast<double>(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
      squares += std::pow(given[row] - outcomes.numbers[row], 2);
      spread += std::pow(mean - outcomes.numbers[row], 2);
    }
    return 1 - squares / spread;
  }

  Table table;
  Outcomes outcomes;
  std::optional<Problem> problem;
};

const Found& within(const std::vector<Found>& front, std::size_t size) {
  return *std::prev(std::ranges::find_if(front, [&](const Found& member) { return member.base.size() > size; }));
}

}  // namespace

TEST_CASE("a score follows an oblique boundary, with the fidelity that the search says, and weights of two digits") {
  const Trial trial(oblique, false, ScoreUse::yes);
  const std::vector<Found> front = trial.front(300);
  CHECK(within(front, 5).fidelity > 0.99);
  CHECK(within(Trial(oblique, false, ScoreUse::no).front(300), 5).fidelity < 0.92);
  for (const Found& member : front) {
    CHECK(trial.fidelity(member.base) == Approx(member.fidelity).margin(1e-3));
    CHECK(trial.problem->decode(trial.problem->encode(member.base)) == member.base);
    for (const Scorecard& score : member.base.scores) {
      for (const ScoreTerm& term : score.terms) {
        CHECK(significant_digits(term.weight) <= 2);
        CHECK((term.shape != ScoreTerm::Shape::points || term.weight == std::round(term.weight)));
      }
    }
  }
}

TEST_CASE("a checklist is found as one, and points alone can be asked for") {
  const std::vector<Found> front = Trial(three_of_five, false, ScoreUse::points).front(400);
  const Found& found = within(front, 6);
  CHECK(found.fidelity > 0.99);
  REQUIRE(found.base.scores.size() == 1);
  for (const ScoreTerm& term : found.base.scores[0].terms) CHECK(term.weight == 1);
  for (const Found& member : Trial(oblique, false, ScoreUse::points).front(100)) {
    for (const Scorecard& score : member.base.scores) {
      CHECK(std::ranges::count(score.terms, ScoreTerm::Shape::points, &ScoreTerm::shape) == std::ssize(score.terms));
    }
  }
}

TEST_CASE("every standalone rule keeps its promise alone, and all keep it together") {
  const Trial trial(oblique, false, GENERATE(ScoreUse::no, ScoreUse::yes), true);
  const auto agreement = [&](const RuleBase& base) {
    const std::vector<ClassId> given = classify(base, trial.table, no_yes);
    return trial.fidelity(base) /
           (1 - static_cast<double>(std::ranges::count(given, -1)) / static_cast<double>(given.size()));
  };
  const std::vector<Found> front = trial.front(100);
  CHECK(front.back().fidelity > 0.6);
  for (const Found& member : std::span(front).subspan(1)) {
    CHECK(agreement(member.base) >= 0.98);
    CHECK(trial.problem->agreement(member.base, 0).both + trial.problem->agreement(member.base, 1).both ==
          Approx(trial.fidelity(member.base)).margin(1e-3));
    for (const Rule& rule : member.base.rules)
      CHECK(agreement({{rule}, {}, Reading::standalone, member.base.scores}) >= 0.98);
  }
}

TEST_CASE("rules for a number have the R squared that the search says, with scores and with constants alone") {
  const bool scores = GENERATE(true, false);
  const Trial trial(kinked, true, scores ? ScoreUse::automatic : ScoreUse::no);
  const std::vector<Found> front = trial.front(60);
  CHECK(within(front, scores ? 3 : 12).fidelity > (scores ? 0.999 : 0.8));
  for (const Found& member : front) {
    CHECK(trial.fidelity(member.base) == Approx(member.fidelity).margin(1e-4));
    CHECK((scores || member.base.scores.empty()));
  }
}

TEST_CASE("an island of any form goes on from its saved state as it would have") {
  const auto [numbers, standalone] = GENERATE(std::pair{false, false}, std::pair{false, true}, std::pair{true, false});
  const Trial trial(numbers ? kinked : three_of_five, numbers, ScoreUse::yes, standalone);
  const auto options = defaults<SearchOptions>();
  Island steady = evolved(*trial.problem, options, 30);
  Island resumed(*trial.problem, options, {}, steady.save());
  for (int generation = 0; generation < 30; ++generation) steady.evolve(), resumed.evolve();
  CHECK(steady.save().population == resumed.save().population);
  CHECK(steady.save().front == resumed.save().front);
  CHECK(steady.status().counts.work == resumed.status().counts.work);
}

}  // namespace rulegen::test
