#include "onnx_support.hpp"

namespace rulegen::test {
namespace {

using ClassNames = std::vector<std::string>;

Network with_outputs(int count) {
  return network_of("(float[N," + std::to_string(count) + "] x) => (float[N,K] y) { y = Identity(x) }");
}

Network with_labels(const std::string& attribute) {
  return network_of("(float[N,2] x) => (float[N,2] y) { y = ZipMap<" + attribute + ">(x) }");
}

/// `counts[output][label]` rows have that answer and that label.
ClassNames settled(Network network, const ClassNames& labels, const std::vector<std::vector<int>>& counts,
                   const ClassNames& given = {}) {
  std::vector<ClassId> answers;
  std::vector<ClassId> truth;
  for (std::size_t output = 0; output < counts.size(); ++output) {
    for (std::size_t label = 0; label < labels.size(); ++label) {
      answers.insert(answers.end(), counts[output][label], static_cast<ClassId>(output));
      truth.insert(truth.end(), counts[output][label], static_cast<ClassId>(label));
    }
  }
  network.settle_classes(given, answers, truth, labels);
  return Network::from_bytes(network.bytes(), "saved.onnx").classes();
}

const std::vector<std::vector<int>> agreeing{{40, 5}, {5, 40}};
const std::vector<std::vector<int>> crossed{{5, 40}, {40, 5}};

TEST_CASE("outputs without names take the sorted labels when the answers fit them") {
  CHECK(settled(with_outputs(2), {"no", "yes"}, agreeing) == ClassNames{"no", "yes"});
  CHECK(settled(with_outputs(2), {"10", "9"}, crossed) == ClassNames{"9", "10"});
  CHECK(settled(with_outputs(3), {"0.0", "2.0"}, {{9, 0}, {1, 1}, {0, 9}}) == ClassNames{"0.0", "1", "2.0"});
  CHECK(settled(with_labels("classlabels_int64s = [0, 1]"), {"1", "2"}, agreeing) == ClassNames{"1", "2"});
}

TEST_CASE("an order that does not fit the labels is refused, with the one that does") {
  CHECK_THROWS_WITH(settled(with_outputs(2), {"no", "yes"}, crossed), Says("network.classes=[yes,no]"));
  CHECK_THROWS_WITH(settled(with_outputs(2), {"0", "1"}, crossed), Says("network.classes=[1,0]"));
  CHECK_THROWS_WITH(settled(with_outputs(3), {"a", "b", "c"}, {{900, 1, 1}, {9, 0, 5}, {9, 5, 0}}), Says("[a,c,b]"));
  CHECK_THROWS_WITH(settled(with_outputs(3), {"a", "b"}, agreeing), Says("network.classes"));
}

TEST_CASE("given names are checked, and spelled as the labels") {
  CHECK(settled(with_outputs(2), {"No", "Yes"}, crossed, {"yes", "no"}) == ClassNames{"Yes", "No"});
  CHECK(settled(with_outputs(2), {"a", "b"}, {{4, 5}, {5, 4}}, {"a", "b"}) == ClassNames{"a", "b"});
  CHECK_THROWS_WITH(settled(with_outputs(2), {"a", "b"}, agreeing, {"b", "a"}), Says("suggest [a,b]"));
  CHECK_THROWS_WITH(settled(with_outputs(2), {"a", "b"}, agreeing, {"a", "typo"}), Says("does not fit"));
  CHECK_THROWS_WITH(settled(with_outputs(2), {"a", "b"}, agreeing, {"a", "b", "c"}), Says("3 names"));
  CHECK_THROWS_WITH(settled(with_outputs(2), {"a", "b"}, agreeing, {"a", "a"}), Says("twice"));
}

TEST_CASE("the file's names stand, in the labels' spelling") {
  CHECK(settled(with_labels("classlabels_int64s = [4, 2]"), {"2.0", "4.0"}, crossed) == ClassNames{"4.0", "2.0"});
  CHECK(settled(with_labels("classlabels_int64s = [0, 1]"), {"False", "True"}, agreeing) ==
        ClassNames{"False", "True"});
  CHECK_THROWS_WITH(settled(with_labels(R"(classlabels_strings = ["cat", "dog"])"), {"a", "b"}, agreeing),
                    Says("cat, dog") && Says("network.classes"));
}

TEST_CASE("one class for every row stops the run, with or without labels") {
  CHECK_THROWS_WITH(settled(with_outputs(2), {"a", "b"}, {{9, 9}, {0, 0}}), Says("scaling may be missing"));
  CHECK_THROWS_WITH(with_outputs(2).settle_classes({}, std::vector<ClassId>(9, 1)), Says("scaling may be missing"));
  CHECK_NOTHROW(with_outputs(2).settle_classes({}, std::vector<ClassId>{0, 1}));
}

/// Settles a network of one score on 200 rows. `score` and `label` are functions of a number from 0 to 1.
template <class Score, class Label>
ClassNames settled_on(const std::string& node, Score score, Label label, const ClassNames& given = {}) {
  Network network = network_of("(float[N,1] x) => (float[N,1] y) { y = " + node + "(x) }");
  std::vector<double> cells;
  std::vector<ClassId> labels;
  for (int row = 0; row < 200; ++row) {
    cells.push_back(score(row / 200.0));
    labels.push_back(label(row / 200.0) ? 1 : 0);
  }
  const Answers answers = network.answer(table_with({number_column("x", cells)}));
  network.settle_classes(given, answers.classes, labels, ClassNames{"no", "yes"}, answers.probabilities);
  return network.classes();
}

const auto top_tenth = [](double u) { return u >= 0.9; };
const auto top_half = [](double u) { return u >= 0.5; };

TEST_CASE("a model of a rare class is settled by its probabilities") {
  const auto cautious = [](double u) { return 5 * u - 5.5; };
  CHECK(settled_on("Sigmoid", cautious, top_tenth) == ClassNames{"no", "yes"});
  CHECK(settled_on("Sigmoid", cautious, [](double u) { return u >= 0.3; }) == ClassNames{"no", "yes"});
  CHECK_THROWS_WITH(settled_on("Sigmoid", cautious, [](double u) { return u < 0.9; }), Says("classes=[yes,no]"));
  CHECK_THROWS_WITH(settled_on("Sigmoid", cautious, top_tenth, {"yes", "no"}), Says("suggest [no,yes]"));
  CHECK_THROWS_WITH(settled_on(
                        "Sigmoid", [](double u) { return u - 40; }, top_tenth),
                    Says("scaling may be missing"));
  CHECK_THROWS_WITH(settled_on(
                        "Sigmoid", [](double) { return -2; }, top_tenth),
                    Says("scaling may be missing"));
}

TEST_CASE("one unbounded score is a logit only if the labels show it") {
  const auto logit = [](double u) { return 8 * u - 4; };
  CHECK(settled_on("Identity", logit, top_half) == ClassNames{"no", "yes"});
  CHECK(settled_on(
            "Identity", [](double u) { return 5 * u - 5.5; }, top_tenth) == ClassNames{"no", "yes"});
  const auto unrelated = [](double u) { return std::lround(u * 200) % 2 == 0; };
  CHECK_THROWS_WITH(settled_on("Identity", logit, unrelated), Says("network.output"));
  CHECK_THROWS_WITH(settled_on(
                        "Identity", [](double u) { return 1.5 * u - 0.25; }, top_half),
                    Says("network.output"));
  CHECK_THROWS_WITH(settled_on(
                        "Identity", [](double u) { return 90 + u; }, top_half),
                    Says("network.output"));
  CHECK(settled_on("Identity", logit, unrelated, {"no", "yes"}) == ClassNames{"no", "yes"});
}

}  // namespace
}  // namespace rulegen::test
