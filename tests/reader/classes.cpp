#include "reader/reading.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen::test {
namespace {

Dataset labelled(const Texts& labels, const Overrides& overrides = {}) {
  const auto row = [&](int i) { return fmt::format("{}.5,{}", i, labels[i]); };
  return dataset_of(rows_of("x,y", static_cast<int>(labels.size()), row), overrides);
}

}  // namespace

TEST_CASE("A class is matched up to its spelling") {
  CHECK(match_class(" Very  Damp", Texts{"dry", "very damp"}) == 1);
  CHECK(match_class("4.0", Texts{"2", "4"}) == 1);
  CHECK(match_class("4.000000e+00", Texts{"2", "4"}) == 1);
  CHECK(match_class(">50K.", Texts{"<=50K", ">50K"}) == 1);
  CHECK(match_class("True", Texts{"0", "1"}) == 1);
  CHECK(match_class("0.0", Texts{"TRUE", "FALSE"}) == 1);
  CHECK(match_class("A", Texts{"a", "A"}) == 1);
  CHECK_FALSE(match_class("True", Texts{"0", "1", "2"}));
  CHECK_FALSE(match_class("True", Texts{"1", "2"}));
  CHECK_FALSE(match_class("YES", Texts{"yes", "Yes"}));
  CHECK_FALSE(match_class("-1", Texts{"1"}));
}

TEST_CASE("A column is matched up to its spelling") {
  CHECK(match_column("monthly_income", Texts{"age", "Monthly Income"}) == 1);
  CHECK(match_column("Mass__g_", Texts{"mass", "mass (g)"}) == 1);
  CHECK(match_column("ÂGE", Texts{"x", "âge"}) == 1);
  CHECK(match_columns(Texts{"Age", "age", "HOME", "x"}, Texts{"age", "Age", "home"}) ==
        std::vector<std::optional<std::size_t>>{1, 0, 2, std::nullopt});
  CHECK_FALSE(match_column("rate", Texts{"rate %"}));
  CHECK_FALSE(match_column("a_b", Texts{"a b", "a-b"}));
}

TEST_CASE("Classes are sorted, and spelt as most rows spell them") {
  CHECK(labelled({"10", "2", "2.0", "2", "-1"}).classes == Texts{"-1", "2", "10"});
  CHECK(labels_of(labelled({"+1", "-1", "1", "+1"})) == "+1,-1,+1,+1");
  CHECK(labels_of(labelled({"True", "1", "False", "True", "0", "False"})) == "True,True,False,True,False,False");
  CHECK(labelled({"0.0", "1.0"}).classes == Texts{"0.0", "1.0"});
  CHECK(labels_of(labelled({"Yes", "yes", "no", "Yes", "NO", "no"})) == "Yes,Yes,no,Yes,no,no");
  CHECK(labelled({"None", "mild"}).classes == Texts{"None", "mild"});
  CHECK_THROWS_WITH(labelled({"a", "A", "b"}), Says("'a' and 'A'") && Says("data.verbatim"));
  CHECK(labelled({"a", "A", "b"}, {{"verbatim", {"y"}}}).classes.size() == 3);
  CHECK(labelled(texts_of(500, [](int i) { return std::to_string(i % 100); })).classes.size() == 100);
}

TEST_CASE("Rows without a label are left out, with a note") {
  const Dataset data = labelled({"a", "", "b", "?"});
  CHECK(shown(data.features) == "x=0.5,2.5");
  CHECK(labels_of(data) == "a,b");
  CHECK_THAT(joined(data.notes), Says("left out 2 rows with no label"));
}

TEST_CASE("A target that cannot be learnt is refused") {
  const Texts amounts = texts_of(60, [](int i) { return std::to_string(100 + i % 30 * 7); });
  CHECK(labelled(amounts, {{"categorical", {"y"}}}).classes.size() == 30);
  CHECK(labelled({"0.1", "0.25", "0.7", "1.5"}).label_numbers.size() == 4);
  CHECK_THROWS_WITH(labelled(texts_of(20, [](int i) { return fmt::format("row{}", i); })), Says("identifier"));
  CHECK_THROWS_WITH(labelled({"0", "1", "oops", "1"}), Says("line 4: 'oops'"));
  CHECK_THROWS_WITH(labelled({"same", "Same"}), Says("at least two classes"));
  CHECK_THROWS_WITH(labelled({"", "NA"}), Says("is empty"));
  CHECK_THROWS_WITH(labelled({"a", "b", "a"}, {{"test_fraction", {"0.25"}}}), Says("too few"));
  CHECK_THROWS_WITH(labelled({"a", "b"}, {{"target", {"z"}}}), Says("data.target: there is no column 'z'"));
  CHECK_THROWS_WITH(labelled({"a", "b"}, {{"target", {"3"}}}), Says("the table has 2 columns"));
  CHECK_THROWS_WITH(labelled({"a", "b"}, {{"ignore", {"w"}}}), Says("data.ignore"));
  CHECK_THROWS_WITH(labelled({"a", "b"}, {{"ignore", {"x"}}}), Says("every column is left out"));
}

TEST_CASE("With a model at hand, the caller says whether the last column is a label") {
  const TableFile file("x,z\n1.5,2.0\n2.5,4.0\n");
  const Dataset without = read_dataset(file.options, [](const Table& table) { return !table.columns[1].numeric(); });
  CHECK(shown(without.features) == "x=1.5,2.5 z=2,4");
  CHECK(without.labels.empty());
  const Dataset with = read_dataset(file.options, [](const Table&) { return true; });
  CHECK(shown(with.features) == "x=1.5,2.5");
  CHECK(labels_of(with) == "2.0,4.0");
}

TEST_CASE("Answers share their classes with the labels") {
  const Overrides answers = {{"answers", {"said"}}};
  const Dataset both = dataset_of("x,y,said\n1,yes,YES\n2,no,maybe\n4,no,NO\n", answers);
  CHECK(both.classes == Texts{"maybe", "no", "yes"});
  CHECK(both.labels == std::vector{2, 1, 1});
  CHECK(both.answers == std::vector{2, 0, 1});
  const Dataset alone = dataset_of("x,flag,said\n1,0,1\n2,1,0\n4,1,1\n5,0,0\n", answers);
  CHECK(shown(alone.features) == "x=1,2,4,5 flag=0,1,1,0");
  CHECK(alone.labels.empty());
  const Dataset own_names = dataset_of("x,y,said\n1,good,accept\n2,bad,decline\n", {answers[0], {"target", {"y"}}});
  CHECK(own_names.classes == Texts{"accept", "bad", "decline", "good"});
  CHECK(own_names.answers == std::vector{0, 2});
}

TEST_CASE("A column that may be the answers' label is not silently an input") {
  const auto row = [](int i) {
    return fmt::format("{},{}.5,{}", i % 2 == 0 && i > 0 ? "yes" : "no", i, i % 2 == 0 ? "yes" : "no");
  };
  const std::string table = rows_of("churn,x,said", 40, row);
  const auto with = [&](const char* key) { return dataset_of(table, {{"answers", {"said"}}, {key, {"churn"}}}); };
  CHECK_THROWS_WITH(dataset_of(table, {{"answers", {"said"}}}), Says("'churn'") && Says("data.target"));
  CHECK(with("target").labels.size() == 40);
  CHECK(with("keep").features.columns.size() == 2);
  const auto both = [](int i) { return fmt::format("{},{},{}.5,{}", i % 2, i / 2 % 2, i, i % 4 / 3); };
  CHECK(dataset_of(rows_of("p,q,x,said", 40, both), {{"answers", {"said"}}}).features.columns.size() == 3);
}

TEST_CASE("NA beside two-letter labels needs a word from the user") {
  const Texts labels = {"AD", "NA", "CN"};
  CHECK_THROWS_WITH(labelled(labels), Says("data.missing") && Says("data.verbatim"));
  CHECK(labels_of(labelled(labels, {{"missing", {"NA"}}})) == "AD,CN");
  CHECK(labels_of(labelled(labels, {{"verbatim", {"y"}}})) == "AD,NA,CN");
}

TEST_CASE("A group column numbers its groups and is no input") {
  const Dataset data = dataset_of("x,y,who\n1,a,Ann\n2,b,\n3,a,ann\n4,b,\n", {{"group", {"who"}}});
  CHECK(data.layout.target == "y");
  CHECK(data.groups == std::vector{0, 1, 0, 2});
  CHECK(data.features.columns[1].left_out == "the group");
  CHECK(data.select(std::vector<RowIndex>{3, 0}).groups == std::vector{2, 0});
}

}  // namespace rulegen::test
