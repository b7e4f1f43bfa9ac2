#include "reader/reading.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen::test {
namespace {

using Numbers = std::vector<double>;

Numbers streamed_weights(const std::string& table, const Layout& layout, const Overrides& overrides = {}) {
  const TableFile file(table, overrides);
  TableStream stream(file.options.file, file.options, {{"x"}}, layout);
  stream.read_weights();
  return stream.next().value().weights;
}

}  // namespace

TEST_CASE("Weights are no input, and rows of weight 0 are left out", "[weights]") {
  const Overrides weighted = {{"weights", {"w"}}};
  const std::string table = "x,y,w\n1.5,a,2\n2.5,b,0\n3.5,b,0.5\n4.5,,1\n";
  const Dataset data = dataset_of(table, weighted);
  CHECK(shown(data.features) == "x=1.5,3.5");
  CHECK(data.weights == Numbers{2, 0.5});
  CHECK(data.select(std::vector<RowIndex>{1}).weights == Numbers{0.5});
  CHECK(data.layout.weights == "w");
  CHECK(data.checksum != dataset_of("x,y,w\n1.5,a,2\n3.5,b,1\n", weighted).checksum);
  CHECK(test_set_of(table, "w,x,y\n3,1,a\n0,2,a\n", weighted).weights == Numbers{3});
  CHECK(test_set_of(table, "x,y\n1,a\n", weighted).weights.empty());
  CHECK(streamed_weights("W,x\n3,1\n0,2\n", data.layout) == Numbers{3, 0});
  CHECK(streamed_weights("v,x\n3,1\n", data.layout).empty());
  CHECK(streamed_weights("v,x\n3,1\n", data.layout, {{"weights", {"v"}}}) == Numbers{3});

  for (const std::string bad : {"-1", "", "NA", "inf", "heavy"})
    CHECK_THROWS_WITH(dataset_of("x,w,y\n1,1,a\n2," + bad + ",b\n", weighted), Says("column 'w'") && Says("from 0 up"));
  CHECK_THROWS_WITH(dataset_of("x,w,y\n1,0,a\n2,0,b\n", weighted), Says("every row has the weight 0"));
  CHECK_THROWS_WITH(dataset_of(table, {weighted[0], {"target", {"w"}}}), Says("different columns"));
  CHECK_THROWS_WITH(dataset_of(table, {weighted[0], {"keep", {"w"}}}), Says("never an input"));
}

TEST_CASE("ARFF rows may carry their own weights", "[weights]") {
  const std::string head = "@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n1,a\n";
  CHECK(dataset_of(head + "2,b, {2.5}\n4,a\n").weights == Numbers{1, 2.5, 1});
  CHECK(dataset_of(head + "2,b\n").weights.empty());
  CHECK(streamed_weights(head + "2,b,{3}\n", {}) == Numbers{1, 3});
  CHECK_THROWS_WITH(dataset_of(head + "2,b,{-1}\n"), Says("line 6: '{-1}' is no weight"));
}

TEST_CASE("Answers may be scores", "[scores]") {
  const Overrides answers = {{"answers", {"p"}}};
  const std::string table = "x,y,p\n1,good,0.1\n2,bad,0.75\n4,bad,\n";
  const Overrides with_labels = {answers[0], {"target", {"y"}}};
  const Dataset data = dataset_of(table, with_labels);
  CHECK(data.scores == Numbers{0.1, 0.75});
  CHECK(data.answers.empty());
  CHECK(data.classes == Texts{"bad", "good"});
  CHECK(test_set_of(table, "p,x,y\n0.5,1,bad\n", with_labels).scores == Numbers{0.5});
  CHECK(dataset_of(table, {answers[0], {"categorical", {"p"}}}).classes == Texts{"0.1", "0.75"});
  CHECK(dataset_of("x,p\n1,0.0\n2,1.0\n", answers).scores.empty());
  CHECK(dataset_of(rows_of("x,p", 40, [](int i) { return fmt::format("{}.5,{}", i, 300 + 9 * i); }), answers)
            .scores.size() == 40);
}

TEST_CASE("Beside scores, the last column is the label if they are its probabilities", "[scores]") {
  const auto chance = [](int i, int draw) { return static_cast<double>(scramble(2ULL * i + draw) % 1000) / 1000; };
  const auto last_is = [&](const std::function<bool(int)>& last) {
    const auto row = [&](int i) { return fmt::format("{}.5,{},{}", i, last(i) ? "yes" : "no", chance(i, 0) / 2); };
    return dataset_of(rows_of("x,last,p", 1000, row), {{"answers", {"p"}}}).labels.empty() ? "input" : "label";
  };
  CHECK_THAT(last_is([&](int i) { return chance(i, 1) < chance(i, 0) / 2; }), Says("label"));
  CHECK_THAT(last_is([&](int i) { return chance(i, 0) > 0.75; }), Says("input"));
  CHECK_THAT(last_is([&](int i) { return chance(i, 1) > 0.75; }), Says("input"));
}

}  // namespace rulegen::test
