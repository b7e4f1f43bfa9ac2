#include <algorithm>
#include <tuple>

#include "brute_force.hpp"
#include "rulegen/core/parallel.hpp"
#include "support/catch.hpp"

using namespace rulegen;
using namespace rulegen::test;

namespace {

/// Lists and standalone rules in turn. A few have more rules than one word holds.
RuleFile file_of_seed(std::uint64_t seed) {
  Random random(seed);
  return file_of(random_base(random, seed % 20 < 2 ? 90 : 7, seed % 2 == 1));
}

bool forces(const Reason& reason, const std::string& prediction, const Table& table,
            const std::vector<std::string>& given) {
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (given[row] != prediction && holds(reason, table, row)) return false;
  }
  return true;
}

double cut_size(const RuleBase& base, const std::string& column) {
  double largest = 1;
  for (const Rule& rule : base.rules) {
    for (const Premise& premise : rule.premises) {
      if (const auto* test = premise.as<NumberTest>(); test != nullptr && test->column == column)
        largest = std::max(largest, test->threshold);
    }
  }
  return largest;
}

/// The cells made missing, the columns changed and the distance, as the manual defines them.
using Size = std::tuple<int, int, double>;

Size size_of_change(const Table& from, std::size_t row, const Table& to, std::size_t other, const double* scales) {
  auto [blanked, columns, distance] = Size();
  for (std::size_t i = 0; i < from.columns.size(); ++i) {
    const Column &before = from.columns[i], &after = to.columns[i];
    double step = 1;
    if (before.missing(row) || after.missing(other)) {
      step = before.missing(row) == after.missing(other) ? 0 : 1;
    } else if (before.numeric()) {
      step = std::abs(before.numbers[row] - after.numbers[other]) / scales[i];
    } else if (before.codes[row] == after.codes[other]) {
      step = 0;
    }
    blanked += step > 0 && after.missing(other) ? 1 : 0;
    columns += step > 0 ? 1 : 0;
    distance += step;
  }
  return {blanked, columns, std::round(distance * 1e6)};
}

Scorecard random_score(Random& random, std::string name) {
  Scorecard score{std::move(name), 0.1 * static_cast<double>(random.below(5))};
  for (std::size_t terms = 1 + random.below(5); terms > 0; --terms) {
    ScoreTerm term{.weight = 0.1 * (static_cast<double>(random.below(21)) - 10),
                   .shape = static_cast<ScoreTerm::Shape>(random.below(4))};
    if (term.shape == ScoreTerm::Shape::points || random.chance(0.3)) term.premises = {random_premise(random)};
    if (term.shape != ScoreTerm::Shape::points) term.column = random.chance(0.5) ? "n0" : "n1";
    term.knot = 1.0 + random.below(3);
    term.missing_as = 2;
    score.terms.push_back(term);
  }
  return score;
}

RuleFile file_with_scores(std::uint64_t seed) {
  Random random(seed);
  RuleBase base = random_base(random, 4, seed % 3 == 1);
  base.scores = {random_score(random, "s"), random_score(random, "t")};
  for (Rule& rule : base.rules) {
    const double threshold = 0.1 * (static_cast<double>(random.below(21)) - 10);
    if (random.chance(0.7)) rule.premises[0] = ScoreTest{random.chance(0.7) ? "s" : "t", random.chance(0.5), threshold};
    if (seed % 3 == 2) rule.then = random.chance(0.5) ? Conclusion(1.0 * random.below(3)) : Conclusion::OfScore{"t"};
  }
  if (seed % 3 == 2) base.otherwise = Conclusion::OfScore{"s"};
  base.drop_unused_scores();
  return file_of(base);
}

std::vector<double> outcomes(const RuleBase& base, const Table& table) {
  if (base.gives_numbers()) return predict_numbers(base, table);
  const std::vector<ClassId> given = classify(base, table, classes);
  return {given.begin(), given.end()};
}

}  // namespace

TEST_CASE("a reason holds on its row, forces the prediction and has no premise to spare", "[reasons]") {
  const Table table = all_rows();
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RuleFile file = file_of_seed(seed);
    const std::vector<std::string> given = predictions(file.members[0].base, table);
    const Explanations found = Explainer(file).explain(table);
    std::set<Reason> proved;
    for (std::size_t row = 0; row < table.rows; ++row) {
      const Reason& reason = *found.because[row];
      if (!holds(reason, table, row)) FAIL("seed " << seed << ", row " << row);
      if (!proved.insert(reason).second || (proved.size() > 20 && row % 16 != 0)) continue;
      CAPTURE(seed, row);
      REQUIRE(forces(reason, given[row], table, given));
      for (std::ptrdiff_t spare = 0; spare < std::ssize(reason); ++spare) {
        Reason fewer = reason;
        fewer.erase(fewer.begin() + spare);
        REQUIRE_FALSE(forces(fewer, given[row], table, given));
      }
    }
  }
}

TEST_CASE("a change alters the prediction, and no smaller one does", "[changes]") {
  const Table table = all_rows();
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RuleFile file = file_of_seed(seed);
    const RuleBase& base = file.members[0].base;
    const double scales[] = {cut_size(base, "n0"), cut_size(base, "n1")};
    const std::vector<std::string> fixed(seed % 3 == 0 ? 1 : 0, "c1");
    Explainer explainer(file, fixed);
    const Explanations found = explainer.explain(table);
    const Table changed = explainer.changed(table, found);
    const std::vector<std::string> before = predictions(base, table), after = predictions(base, changed);
    for (std::size_t row = seed % 23; row < table.rows; row += 23) {
      CAPTURE(seed, row);
      std::optional<Size> least;
      for (std::size_t other = 0; other < table.rows; ++other) {
        if (before[other] == before[row] || (!fixed.empty() && other / 180 != row / 180)) continue;
        const Size size = size_of_change(table, row, table, other, scales);
        least = std::min(size, least.value_or(size));
      }
      REQUIRE(found.to_change(row).empty() == !least);
      if (!least) continue;
      REQUIRE(after[row] != before[row]);
      REQUIRE(size_of_change(table, row, changed, row, scales) == *least);
    }
  }
}

TEST_CASE("a change through scores alters the prediction, by one column where one will do", "[changes]") {
  const Table table = all_rows();
  const double scales[] = {1, 1};
  std::size_t of_several_columns = 0;
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    const RuleFile file = file_with_scores(seed);
    const RuleBase& base = file.members[0].base;
    Explainer explainer(file);
    const Explanations found = explainer.explain(table);
    const std::vector<double> before = outcomes(base, table), after = outcomes(base, explainer.changed(table, found));
    for (std::size_t row = 0; row < table.rows; ++row) {
      const std::size_t cells = found.to_change(row).size();
      if (cells > 0 && after[row] == before[row]) FAIL("seed " << seed << ", row " << row);
      of_several_columns += cells > 1 ? 1 : 0;
      if (cells == 1 || row % 29 != 0 || base.gives_numbers()) continue;
      for (std::size_t other = 0; other < table.rows; ++other) {
        if (before[other] != before[row] && size_of_change(table, row, table, other, scales) < Size(0, 2, 0))
          FAIL("seed " << seed << ": row " << other << " is one column from row " << row);
      }
    }
  }
  CHECK(of_several_columns > 100);
}

TEST_CASE("a reason with premises on scores forces the conclusion", "[reasons]") {
  const Table table = all_rows();
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const RuleFile file = file_with_scores(seed);
    const RuleBase& base = file.members[0].base;
    const std::vector<RuleIndex> deciding = deciding_rules(base, table);
    const Explanations found = Explainer(file).explain(table);
    for (std::size_t row = seed % 97; row < table.rows; row += 97) {
      CAPTURE(seed, row);
      const auto fails = deciding_rules({.rules = {{*found.because[row], "a"}}, .scores = base.scores}, table);
      std::set<Conclusion> given;
      for (std::size_t other = 0; other < table.rows; ++other) {
        if (fails[other] == 0) given.insert(conclusion_of(base, deciding[other]));
      }
      REQUIRE(fails[row] == 0);
      REQUIRE(given.size() == 1);
    }
  }
}

TEST_CASE("an explanation depends neither on the threads nor on the other rows", "[reasons]") {
  const Table table = all_rows();
  const int threads = thread_count();
  for (const RuleFile& file : {file_of_seed(20), file_of_seed(21), file_with_scores(3)}) {
    set_thread_count(3);
    Explainer together(file);
    const Explanations all = together.explain(table);
    const Table changed = together.changed(table, all);
    set_thread_count(threads);
    for (RowIndex row = 0; row < table.rows; row += 61) {
      Explainer alone(file);
      const Table one = table.select({&row, 1});
      const Explanations own = alone.explain(one);
      REQUIRE(*own.because[0] == *all.because[row]);
      const Table own_changed = alone.changed(one, own);
      for (std::size_t i = 0; i < 4; ++i) REQUIRE(own_changed.columns[i].text(0) == changed.columns[i].text(row));
    }
  }
}
