#include "rulegen/rules/score.hpp"

#include <numeric>

#include "examples.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/rules/evaluator.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

/// A quarter of them are left out.
std::vector<ClassId> random_classes(std::size_t rows, Random& random) {
  std::vector<ClassId> classes(rows);
  std::ranges::generate(classes, [&] { return static_cast<ClassId>(random.below(4)) - 1; });
  return classes;
}

void count_row(Share& share, ClassId actual, bool hit) {
  share.rows += actual >= 0 ? 1 : 0;
  share.hits += actual >= 0 && hit ? 1 : 0;
}

bool plainly_covered(const RuleBase& base, const Table& table, std::size_t row, const std::string& name) {
  const auto fires = [&](const Rule& rule) { return rule.then == name && test::plainly_holds(rule, table, row); };
  return std::ranges::any_of(base.rules, fires) ||
         (base.otherwise == name && test::plainly_deciding(base, table, row) == base.rules.size());
}

Score plain_score(const RuleBase& base, const Table& table, Reference reference) {
  Score score{.rows = table.rows, .classes = {{"a"}, {"b"}, {"c"}}};
  score.rules.assign(base.rules.size() + 1, {.by_answer = {0, 0, 0}, .by_label = {0, 0, 0}});
  for (std::size_t row = 0; row < table.rows; ++row) {
    const std::size_t deciding = test::plainly_deciding(base, table, row);
    const ClassId given = class_of(base, deciding)[0] - 'a';
    const ClassId answer = reference.answers.empty() ? -1 : reference.answers[row];
    const ClassId label = reference.labels.empty() ? -1 : reference.labels[row];
    RuleScore& rule = score.rules[deciding];
    ++rule.rows;
    ++score.classes[given].predicted;
    for (Share* share : {&rule.precision, &score.fidelity}) count_row(*share, answer, answer == given);
    for (Share* share : {&rule.accuracy, &score.accuracy}) count_row(*share, label, label == given);
    count_row(score.network_accuracy, std::min(answer, label), answer == label);
    if (answer >= 0) ++rule.by_answer[answer], count_row(score.classes[answer].fidelity, answer, answer == given);
    if (label >= 0) ++rule.by_label[label];
    const ClassId own = reference.labels.empty() ? answer : label;
    if (own >= 0)
      count_row(score.classes[own].coverage, own, plainly_covered(base, table, row, test::three_classes[own]));
  }
  return score;
}

}  // namespace

TEST_CASE("scores equal plain counts, with labels, answers, both or neither, on any number of threads") {
  Random random(3);
  const Table table = test::random_table(4500, random);
  const auto answers = random_classes(table.rows, random);
  const auto labels = random_classes(table.rows, random);
  for (const Reference reference : {Reference{answers, labels}, {answers, {}}, {{}, labels}, {}}) {
    for (int trial = 0; trial < 6; ++trial) {
      set_thread_count(1 + trial % 2);
      const RuleBase base = test::random_base(random);
      REQUIRE(score_rules(base, table, test::three_classes, reference) == plain_score(base, table, reference));
    }
  }
  set_thread_count(1);
}

TEST_CASE("a front scored in pieces equals its members scored alone") {
  Random random(4);
  const Table table = test::random_table(3000, random);
  const auto answers = random_classes(table.rows, random);
  std::vector<RuleBase> front(40);
  std::ranges::generate(front, [&] { return test::random_base(random); });

  Scorer scorer(front, test::three_classes, Detail::confusions);
  for (const auto& [first, count] : {std::pair{0, 1}, {1, 2100}, {2101, 899}}) {
    std::vector<RowIndex> rows(count);
    std::iota(rows.begin(), rows.end(), first);
    scorer.add(table.select(rows), {std::span(answers).subspan(first, count), {}});
  }
  const std::vector<Score> totals = score_front(front, table, test::three_classes, {answers, {}});
  for (std::size_t i = 0; i < front.size(); ++i) {
    const Score alone = score_rules(front[i], table, test::three_classes, {answers, {}});
    CHECK(scorer.scores()[i] == alone);
    CHECK(totals[i].classes == alone.classes);
  }
}

TEST_CASE("a confusion matrix has the actual class in its lines, also one that came late") {
  const Table table{"t", {{.name = "x", .numbers = {1, 2, 3}}}, 3};
  const RuleBase base{{{{{"x", Op::at_least, 2}}, "a"}}, "b"};
  Scorer scorer({&base, 1}, std::vector<std::string>{"a", "b"}, Detail::confusions);
  scorer.add(table, {.labels = std::vector<ClassId>{1, 1, 0}});
  scorer.add_class("c");
  scorer.add(table, {.labels = std::vector<ClassId>{2, 0, 0}});
  CHECK(confusion(base, scorer.scores()[0], &RuleScore::by_label) == Confusion{{3, 0, 0}, {1, 1, 0}, {0, 1, 0}});
}

TEST_CASE("intervals match SciPy's binomtest with the Wilson method") {
  const auto ends_are = [](Share share, double low, double high) {
    CHECK(share.low() == Approx(low).margin(5e-5));
    CHECK(share.high() == Approx(high).margin(5e-5));
  };
  ends_are({81, 263}, 0.2553, 0.3662);
  ends_are({0, 20}, 0, 0.1611);
  ends_are({1, 29}, 0.0061, 0.1718);
  ends_are({29, 29}, 0.8830, 1);
}
