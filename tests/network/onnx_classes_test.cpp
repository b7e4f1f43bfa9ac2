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

}  // namespace
}  // namespace rulegen::test
