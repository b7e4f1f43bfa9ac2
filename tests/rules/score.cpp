#include "rulegen/rules/score.hpp"

#include <numeric>
#include <set>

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

/// The definitions, one row at a time.
class PlainScorer {
 public:
  PlainScorer(const RuleBase& base, const Table& table, const Reference& reference) : base_(base), table_(table) {
    score.rules.assign(base.rules.size() + 1, {.by_answer = {0, 0, 0}, .by_label = {0, 0, 0}});
    const auto cell = [&](std::span<const ClassId> cells) { return cells.empty() ? -1 : cells[row_]; };
    for (; row_ < table.rows; ++row_) {
      weight_ = reference.weights.empty() ? 1 : reference.weights[row_];
      answer_ = cell(reference.answers);
      label_ = cell(reference.labels);
      if (weight_ > 0) count_row(cell(reference.of_interest), reference.labels.empty() ? answer_ : label_);
    }
  }

  Score score{.classes = {{"a"}, {"b"}, {"c"}}};

 private:
  ClassId class_id(std::size_t rule) const {
    return class_of(base_, rule).empty() ? -1 : class_of(base_, rule)[0] - 'a';
  }
  bool holds(std::size_t rule) const { return test::plainly_holds(base_.rules[rule], table_, row_); }
  void count(Share& share, bool counts, bool hit) const {
    if (counts) share.add_row(hit, weight_);
  }

  std::size_t deciding_rule() const {
    const std::size_t first = test::plainly_deciding(base_, table_, row_);
    for (std::size_t rule = first; base_.standalone() && rule < base_.rules.size(); ++rule) {
      if (holds(rule) && class_id(rule) != class_id(first)) return base_.rules.size();
    }
    return first;
  }

  /// Returns the classes of the rules that hold.
  std::set<ClassId> count_rules(std::size_t deciding) {
    std::set<ClassId> held;
    for (std::size_t i = 0; i < score.rules.size(); ++i) {
      RuleScore& rule = score.rules[i];
      const ClassId id = class_id(i);
      const bool decides = i == deciding, covers = i < base_.rules.size() ? holds(i) : decides;
      if (covers) held.insert(id);
      count(rule.share, true, decides);
      count(rule.precision, decides && std::min(id, answer_) >= 0, answer_ == id);
      count(rule.accuracy, decides && std::min(id, label_) >= 0, label_ == id);
      count(rule.alone.share, true, covers);
      count(rule.alone.precision, covers && std::min(id, answer_) >= 0, answer_ == id);
      count(rule.alone.accuracy, covers && std::min(id, label_) >= 0, label_ == id);
    }
    ++score.rules[deciding].rows;
    if (answer_ >= 0) ++score.rules[deciding].by_answer[answer_];
    if (label_ >= 0) ++score.rules[deciding].by_label[label_];
    return held;
  }

  void count_row(ClassId of_interest, ClassId own) {
    const ClassId given = class_id(deciding_rule());
    const std::set<ClassId> held = count_rules(deciding_rule());
    ++score.rows;
    count(score.decided, true, given >= 0);
    count(score.fidelity, std::min(given, answer_) >= 0, answer_ == given);
    count(score.accuracy, std::min(given, label_) >= 0, label_ == given);
    count(score.network_accuracy, std::min(answer_, label_) >= 0, answer_ == label_);
    if (given >= 0) ++score.classes[given].predicted;
    for (ClassId id = 0; id < 3; ++id) {
      ClassScore& of = score.classes[id];
      count(of.fidelity, answer_ == id, given == id);
      count(of.coverage, own == id, held.contains(id));
      count(of.precision, given == id && answer_ >= 0, answer_ == id);
      count(of.accuracy, given == id && label_ >= 0, label_ == id);
      count(of.found, label_ == id, given == id);
      count(of.given, true, given == id);
      count(of.decided, answer_ == id, given >= 0);
      count(of.answered, answer_ >= 0, answer_ == id);
      count(of.labelled, label_ >= 0, label_ == id);
      count(of.label_rate, given == id && of_interest >= 0, of_interest == 1);
      count(of.network_label_rate, answer_ == id && of_interest >= 0, of_interest == 1);
    }
  }

  const RuleBase& base_;
  const Table& table_;
  std::size_t row_ = 0;
  double weight_ = 1;
  ClassId answer_ = -1, label_ = -1;
};

}  // namespace

TEST_CASE("scores equal plain counts, for lists and standalone rules, with any references, weights and threads") {
  Random random(3);
  const Table table = test::random_table(4500, random);
  const auto answers = random_classes(table.rows, random);
  const auto labels = random_classes(table.rows, random);
  std::vector<ClassId> of_interest(table.rows);
  std::ranges::transform(labels, of_interest.begin(), [](ClassId label) { return std::min(label, 1); });
  std::vector<double> weights(table.rows);  // Halves, whose sums are exact in any order.
  std::ranges::generate(weights, [&] { return static_cast<double>(random.below(6)) * 1.5; });
  for (const Reference& reference :
       {Reference{answers, labels},
        {answers, {}},
        {{}, labels},
        {},
        {.answers = answers, .labels = labels, .weights = weights, .of_interest = of_interest}}) {
    for (int trial = 0; trial < 6; ++trial) {
      set_thread_count(1 + trial % 2);
      RuleBase base = test::random_base(random);
      if (trial >= 3) base = {base.rules, {}, Reading::standalone};
      REQUIRE(score_rules(base, table, test::three_classes, reference) == PlainScorer(base, table, reference).score);
    }
  }
  set_thread_count(1);
}

TEST_CASE("sums of weights are equal to the last bit on any number of threads") {
  Random random(5);
  const Table table = test::random_table(30'000, random);
  const auto answers = random_classes(table.rows, random);
  std::vector<double> weights(table.rows);
  std::ranges::generate(weights, [&] { return random.unit(); });
  const std::vector<RuleBase> front{test::random_base(random), test::random_base(random)};
  const std::vector<Score> alone = score_front(front, table, test::three_classes, {answers, {}, weights});
  set_thread_count(3);
  CHECK(score_front(front, table, test::three_classes, {answers, {}, weights}) == alone);
  set_thread_count(1);
}

TEST_CASE("numbers are compared in their own units, and those far outside the training range are counted") {
  const Table table{"t", {{.name = "x", .numbers = {0, 1, 2, 30}}}, 4};
  const RuleBase base{{{{{"x", Op::less, 1}}, Conclusion(5.0)}},
                      Conclusion::OfScore{"s"},
                      Reading::first_match,
                      {{"s", 0, {{.weight = 10, .shape = ScoreTerm::Shape::value, .column = "x"}}}}};
  const std::vector<double> answers{4, 12, 20, 296}, labels{5, NAN, 22, 300};
  const Score score =
      score_rules(base, table, {}, {.answer_numbers = answers, .label_numbers = labels, .usual = {0, 20}});
  CHECK(score.from_network.typical() == (1 + 2 + 0 + 4) / 4.0);
  CHECK(score.from_network.worst() == 4);
  CHECK(score.from_network.r_squared().value_or(0) == Approx(1 - 21 / (79.0 * 79 + 71 * 71 + 63 * 63 + 213 * 213)));
  CHECK(score.from_labels.rows() == 3);
  CHECK(score.network_from_labels.typical() == Approx(7 / 3.0));
  CHECK(score.rules[1].given == Extent{10, 300});
  CHECK(score.rules[1].far_outside == 1);
  CHECK(score.rules[0].far_outside == 0);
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
