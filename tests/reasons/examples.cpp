#include <map>

#include "rulegen/reasons/explainer.hpp"
#include "support/catch.hpp"

using namespace rulegen;

namespace {

using Cells = std::map<std::string, double>;

Premise below(const char* column, double threshold) { return NumberTest{column, true, threshold}; }
Premise from(const char* column, double threshold) { return NumberTest{column, false, threshold}; }

Table one_row(const Cells& cells) {
  Table table{.rows = 1};
  for (const auto& [name, number] : cells) table.columns.push_back({.name = name, .numbers = {number}});
  return table;
}

Reason reason_for(const RuleBase& base, const Cells& row) {
  const RuleFile file{.members = {{base}}};
  return *Explainer(file).explain(one_row(row)).because[0];
}

Cells change_for(const RuleBase& base, const Cells& row, const Layout& layout = {},
                 const std::vector<std::string>& fixed = {}) {
  const RuleFile file{.members = {{base}}, .layout = layout};
  Explainer explainer(file, fixed);
  const Explanations found = explainer.explain(one_row(row));
  Cells cells;
  for (const NewCell& cell : found.to_change(0)) {
    if (const double* number = std::get_if<double>(&cell.value)) cells[explainer.columns()[cell.column].name] = *number;
  }
  return cells;
}

}  // namespace

TEST_CASE("a reason names what made the rules above fail", "[reasons]") {
  const RuleBase base{{{{from("credit", 600)}, "accept"}, {{below("owner", 1)}, "decline"}}, "accept"};
  CHECK(reason_for(base, {{"credit", 500}, {"owner", 0}}) == Reason{below("credit", 600), below("owner", 1)});
  CHECK(reason_for(base, {{"credit", 500}, {"owner", 1}}) == Reason{from("owner", 1)});
  CHECK(reason_for({{{{from("credit", 600)}, "accept"}}, "accept"}, {{"credit", 700}}).empty());
}

TEST_CASE("a later rule gives the reason when that is shorter", "[reasons]") {
  const RuleBase base{{{{from("a", 1), from("b", 1)}, "bad"}, {{from("c", 1)}, "bad"}}, "good"};
  CHECK(reason_for(base, {{"a", 1}, {"b", 1}, {"c", 1}}) == Reason{from("c", 1)});
}

TEST_CASE("a value just past a threshold is round, and whole for a whole cell", "[changes]") {
  const auto past = [](const Premise& premise, double cell) {
    return change_for({{{{premise}, "a"}}, "b"}, {{"x", cell}}).at("x");
  };
  CHECK(past(below("x", 30), 52) == 29);
  CHECK(past(below("x", 30), 52.37) == 29.9);
  CHECK(past(from("x", 29.5), 20) == 30);
  CHECK(past(from("x", 12.75), 3.5) == 12.75);
  CHECK(past(below("x", 0.35), 1) == 0.349);
  CHECK(past(from("x", 5.1499998569488525), 2.5) == 5.15);
  CHECK(past(below("x", -4), 3) == -5);
  CHECK(past(below("x", 1e300), 2e300) < 1e300);
  CHECK(past(below("x", 1e-300), 1) < 1e-300);
}

TEST_CASE("a one-hot group changes as one column, and stays valid", "[changes]") {
  const RuleBase base{{{{below("r_a", 1), below("r_b", 1)}, "far"}}, "near"};
  const Layout layout{.columns = {"r_a", "r_b", "r_c"},
                      .one_hot = {{"r", {"r_a", "r_b", "r_c"}, {"a", "b", "c"}, true}}};
  const Cells row{{"r_a", 0}, {"r_b", 1}, {"r_c", 0}};
  CHECK(change_for(base, row, layout) == Cells{{"r_b", 0}, {"r_c", 1}});
  CHECK(change_for(base, row, layout, {"r"}).empty());
  CHECK_THROWS_WITH(change_for(base, row, layout, {"region"}), Says("--fixed"));
}

TEST_CASE("a change is solved through the knots of a score", "[changes]") {
  using Shape = ScoreTerm::Shape;
  RuleBase base{{{{ScoreTest{"risk", false, 4}}, "bad"}}, "good"};
  base.scores = {{"risk", 0, {{0.1, {}, Shape::value, "debt", 0, 5}, {0.4, {}, Shape::above, "debt", 20, 5}}}};
  CHECK(change_for(base, {{"debt", 10}}) == Cells{{"debt", 24}});
  CHECK(change_for(base, {{"debt", 30}}) == Cells{{"debt", 23}});
  CHECK(change_for(base, {{"debt", 30.5}}) == Cells{{"debt", 23.9}});
}

TEST_CASE("several points of a checklist are given up together", "[changes]") {
  RuleBase base{{{{ScoreTest{"signs", false, 2}}, "ill"}}, "well"};
  base.scores = {{"signs", 0, {{1, {from("a", 5)}}, {1, {from("b", 5)}}, {1, {from("c", 5)}}}}};
  CHECK(change_for(base, {{"a", 9}, {"b", 6}, {"c", 5}}) == Cells{{"b", 4}, {"c", 4}});
}
