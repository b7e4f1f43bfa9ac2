#include <limits>

#include "reader/reading.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/data/make_dataset.hpp"

namespace rulegen::test {
namespace {

Column text_column(const std::string& name, Texts categories, int rows, Random& random) {
  Column column{name, ColumnKind::categorical, {}, {}, std::move(categories)};
  for (int row = 0; row < rows; ++row)
    column.codes.push_back(static_cast<int>(random.below(column.categories.size() + 1)) - 1);
  return column;
}

/// Columns of every role, with missing cells.
Table untidy_table(std::uint64_t seed) {
  constexpr int rows = 300;
  Random random(seed, "table");
  Table table{"", {{"amount"}, {"count"}, {"w"}, {"on_a"}, {"on_b"}, {"said"}, {"y"}}, rows};
  for (int row = 0; row < rows; ++row) {
    const auto below = [&](int count) { return static_cast<double>(random.below(count)); };
    const double side = below(2);
    const std::vector<double> cells = {row % 9 == 0 ? std::numeric_limits<double>::quiet_NaN() : below(999) / 8,
                                       below(12) - 9,
                                       below(5),
                                       side,
                                       1 - side,
                                       below(2),
                                       below(2)};
    for (std::size_t i = 0; i < cells.size(); ++i) table.columns[i].numbers.push_back(cells[i]);
  }
  table.columns.push_back(text_column("home", {"rent", "Rent", " own", "NA"}, rows, random));
  table.columns.push_back(text_column("zip", {"01002", "10001"}, rows, random));
  table.columns.push_back(text_column("price", {"$5", "7", "?"}, rows, random));
  table.columns.push_back(text_column("day", {"2024-01-31", "2023-05-06"}, rows, random));
  table.columns.push_back(text_column("who", texts_of(80, [](int i) { return fmt::format("n{}", i); }), rows, random));
  random.shuffle(table.columns);
  return table;
}

std::string csv_of(const Table& table) {
  const auto line = [&](const std::function<std::string(const Column&)>& cell) {
    return joined(texts_of(static_cast<int>(table.columns.size()), [&](int i) { return cell(table.columns[i]); }), ",");
  };
  return rows_of(line(&Column::name), static_cast<int>(table.rows),
                 [&](int row) { return line([&](const Column& column) { return column.text(row); }); });
}

void check_same(const Dataset& made, const Dataset& read) {
  CHECK(shown(made.features) == shown(read.features));
  CHECK(made.checksum == read.checksum);
  CHECK(made.groups == read.groups);
  CHECK(made.weights == read.weights);
  CHECK(made.layout.left_out == read.layout.left_out);
  CHECK(made.layout.one_hot == read.layout.one_hot);
  CHECK(made.layout.dates == read.layout.dates);
}

}  // namespace

TEST_CASE("A table in memory gives the dataset that its file gives", "[memory]") {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    Overrides settings = {{"target", {"y"}}, {"weights", {"w"}}, {"keep", {"day"}}, {"missing", {"count=-9"}}};
    if (seed % 2 == 0) settings.insert(settings.end(), {{"answers", {"said"}}, {"categorical", {"count"}}});
    if (seed % 3 == 0) settings.push_back({"group", {"who"}});
    TableFile file(csv_of(untidy_table(seed)), settings);
    file.options.test = file.folder.write("test.csv", csv_of(untidy_table(seed + 100)));
    const Dataset made = make_dataset(untidy_table(seed), file.options);
    const Dataset read = read_dataset(file.options);
    CHECK_FALSE((made.groups.empty() || made.layout.one_hot.empty() || made.layout.dates.empty()));
    check_same(made, read);
    check_same(make_test_dataset(untidy_table(seed + 100), file.options, made), read_test_dataset(file.options, read));
  }
}

TEST_CASE("A malformed table in memory is refused", "[memory]") {
  const auto made = [](Column x) {
    DataOptions options = defaults<DataOptions>();
    options.test_fraction = 0;
    return make_dataset({"frame", {std::move(x), {"y", ColumnKind::numeric, {0, 1, 0}}}, 3}, options);
  };
  CHECK_THROWS_WITH(made({"x", ColumnKind::numeric, {1, 2}}), Says("frame: column 'x' has 2 cells for 3 rows"));
  CHECK_THROWS_WITH(made({"y", ColumnKind::numeric, {1, 2, 4}}), Says("a name of its own"));
  CHECK_THROWS_WITH(made({"x", ColumnKind::categorical, {}, {0, 1, 0}, {"a"}}), Says("none of its categories"));
  CHECK_THROWS_WITH(made({"x", ColumnKind::numeric, {1, std::numeric_limits<double>::infinity(), 4}}),
                    Says("frame: row 2: 'inf' in column 'x'"));
}

}  // namespace rulegen::test
