#include <algorithm>

#include "data/tables.hpp"
#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

namespace rulegen::test {
namespace {

using Names = std::vector<std::string>;

int level_of(int row, int variable, int levels) {
  return static_cast<int>(scramble(row * 5000ULL + variable + 1) % levels);
}

/// A dummy for each name, of a variable that has `levels` levels.
void add_dummies(std::vector<Column>& columns, const Names& names, int levels, int rows = 400) {
  const auto variable = static_cast<int>(columns.size());
  for (int level = 0; level < std::ssize(names); ++level)
    columns.push_back(
        numbers_of(names[level], rows, [&](int row) { return level_of(row, variable, levels) == level; }));
}

Names numbered(const std::string& stem, int count) {
  Names names;
  for (int i = 0; i < count; ++i) names.push_back(stem + std::to_string(i));
  return names;
}

}  // namespace

TEST_CASE("Dummy columns are found as groups, in any order") {
  std::vector<Column> columns;
  add_dummies(columns, {"cat__region_north_east", "cat__region_north_west", "cat__region_south"}, 3);
  add_dummies(columns, {"cat__plan_plus", "cat__plan_pro"}, 3);
  add_dummies(columns, {"size=-1", "size=-2"}, 2);
  add_dummies(columns, {"homeOwn", "homeRent"}, 2);
  add_dummies(columns, {"New Jersey", "New York", "Ohio", "Texas"}, 5);
  add_dummies(columns, {"has_cat"}, 3);
  add_dummies(columns, {"has_dog"}, 3);
  add_dummies(columns, {"job.a", "job.b"}, 2);
  for (Column& column : std::span(columns).last(2)) {
    column = {
        column.name, ColumnKind::categorical, {}, {column.numbers.begin(), column.numbers.end()}, {"False", "True"}};
  }
  const std::vector<OneHotGroup> expected = {{"New Jersey/New York/Ohio/...",
                                              {"New Jersey", "New York", "Ohio", "Texas"},
                                              {"New Jersey", "New York", "Ohio", "Texas"},
                                              false},
                                             {"cat__plan", {"cat__plan_plus", "cat__plan_pro"}, {"plus", "pro"}, false},
                                             {"cat__region",
                                              {"cat__region_north_east", "cat__region_north_west", "cat__region_south"},
                                              {"north_east", "north_west", "south"},
                                              true},
                                             {"home", {"homeOwn", "homeRent"}, {"Own", "Rent"}, true},
                                             {"job", {"job.a", "job.b"}, {"a", "b"}, true},
                                             {"size", {"size=-1", "size=-2"}, {"-1", "-2"}, true}};
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    Random(seed, "order").shuffle(columns);
    Layout layout = labelled_dataset(columns).layout;
    CHECK(layout.one_hot == expected);
    std::ranges::sort(layout.yes_no);
    CHECK(layout.yes_no == Names{"has_cat", "has_dog"});
  }
}

TEST_CASE("Rare flags that miss each other by chance are no group") {
  for (const int one_in : {5, 30, 200}) {
    std::vector<Column> columns;
    for (const std::string& name : numbered("word", 300)) add_dummies(columns, {name}, one_in);
    CHECK(labelled_dataset(columns).layout.one_hot.empty());
  }
}

TEST_CASE("Hundreds of levels are one group, even without a stem") {
  Names names = numbered("", 300);
  std::vector<Column> columns;
  add_dummies(columns, names, 301, 6000);
  add_dummies(columns, {"flag"}, 10, 6000);
  const Layout layout = labelled_dataset(columns).layout;
  std::ranges::sort(names);
  REQUIRE(layout.one_hot.size() == 1);
  CHECK(layout.one_hot[0].columns == names);
  CHECK(layout.yes_no == Names{"flag"});
}

}  // namespace rulegen::test
