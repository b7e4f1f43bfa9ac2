#include <algorithm>
#include <set>

#include "reader/reading.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/data/hold_out.hpp"
#include "rulegen/reader/inspect.hpp"

namespace rulegen::test {
namespace {

/// A number below `count` that depends only on the two keys.
int drawn(int key, int column, int count) { return static_cast<int>(scramble(key * 1000ULL + column + 1) % count); }

/// Three measurements and a label, which depend only on `key`.
std::string measured(int key) {
  return fmt::format("{}.5,{}.5,{}.5,{}", drawn(key, 0, 900), drawn(key, 1, 900), drawn(key, 2, 900), "ab"[key % 2]);
}

std::size_t group_count(const Dataset& data) { return std::set(data.groups.begin(), data.groups.end()).size(); }

TrainAndTest with_test_table(const std::string& training, const std::string& test, const Overrides& overrides = {}) {
  TableFile file(training, overrides);
  file.options.test = file.folder.write("test.csv", test);
  const Dataset train = read_dataset(file.options);
  return hold_out(train, read_test_dataset(file.options, train), file.options);
}

}  // namespace

TEST_CASE("An identifier that repeats keeps its rows on one side", "[groups]") {
  const auto visits = [](const std::string& name, const char* form) {
    return rows_of(name + ",p,q,r,y", 600,
                   [&](int i) { return fmt::format(fmt::runtime(form), 1000 + i % 60) + "," + measured(i); });
  };
  for (const auto& [name, form] : {std::pair("patient_id", "{}"),
                                   {"who", "P-{}"},
                                   {"Patient", "{}"},
                                   {"CLIENTNUM", "77{}"},
                                   {"key_id", "123456789012345{}"}}) {
    TableFile file(visits(name, form), {{"test_fraction", {"0.25"}}});
    const Dataset data = read_dataset(file.options);
    CHECK(group_count(data) == 60);
    const TrainAndTest rows = hold_out(data, file.options, 1);
    const Texts trained = cells_of(rows.train.features.columns[0]);
    CHECK(rows.test.value().features.rows >= 100);
    CHECK(std::ranges::none_of(cells_of(rows.test.value().features.columns[0]),
                               [&](const std::string& who) { return std::ranges::count(trained, who) > 0; }));
  }
  const std::string table = visits("id", "{}");
  CHECK(group_count(dataset_of(table, {{"ignore", {"id"}}})) == 60);
  CHECK(dataset_of(table, {{"keep", {"id"}}}).groups.empty());
  CHECK(dataset_of(table, {{"group", {"none"}}}).groups.empty());
  CHECK(dataset_of(table, {{"group", {"none"}}}).checksum == dataset_of(table).checksum);
  CHECK(group_count(dataset_of(visits("none", "{}"), {{"group", {"none"}}})) == 60);
}

TEST_CASE("Several identifiers join their groups, within reason", "[groups]") {
  const auto two = [](const std::function<int(int)>& other) {
    return dataset_of(rows_of("user_id,other_id,p,q,r,y", 600,
                              [&](int i) { return fmt::format("{},{},{}", i % 100, other(i), measured(i)); }));
  };
  CHECK(group_count(two([](int i) { return i % 100 / 2; })) == 50);
  const Dataset crossed = two([](int i) { return drawn(i, 5, 40); });
  CHECK(group_count(crossed) == 100);
  CHECK(crossed.group_columns == Texts{"user_id"});
  CHECK_THAT(joined(crossed.notes), Says("'other_id' would tie too many rows"));
  const auto with_stand_in = [](int i) { return fmt::format("{},{}", i < 300 ? 0 : i / 2, measured(i)); };
  CHECK(group_count(dataset_of(rows_of("id,p,q,r,y", 600, with_stand_in))) == 300 + 150);
}

TEST_CASE("Copies stay on one side, and natural repeats do not", "[groups]") {
  CHECK(group_count(dataset_of(rows_of("p,q,r,y", 600, [](int i) { return measured(i % 50); }))) == 50);
  CHECK(group_count(dataset_of(rows_of("p,q,r,y", 600, [](int i) { return measured(i % 580); }))) == 580);
  const auto numbered = [](int i) { return fmt::format("{},{}", i, measured(i % 200)); };
  CHECK(group_count(dataset_of(rows_of("n,p,q,r,y", 600, numbered))) == 200);
  const auto by_visit = [](int i) { return fmt::format("{},{}.5,{}", i / 100, drawn(i, 7, 5000), measured(i % 100)); };
  CHECK(group_count(dataset_of(rows_of("visit,pulse,p,q,r,y", 600, by_visit))) == 100);
  for (int levels = 2; levels < 40; levels += 3) {
    const auto discrete = [&](int i) {
      const int p = drawn(i, 0, levels);
      return fmt::format("{},{},{},{}", p, p + drawn(i, 1, 1 + levels / 2), drawn(i, 2, levels), "ab"[i % 2]);
    };
    CHECK(dataset_of(rows_of("p,q,r,y", 1000, discrete)).groups.empty());
  }
  DataOptions wisconsin = defaults<DataOptions>();
  wisconsin.file = RULEGEN_SOURCE_DIR "/configs/data/wisconsin.csv";
  CHECK_THAT(joined(read_dataset(wisconsin).notes), !Says("copies"));
}

TEST_CASE("Test rows that repeat the training rows are not held out", "[groups]") {
  const auto from = [](int first, int count) {
    return rows_of("p,q,r,y", count, [&](int i) { return measured(first + i); });
  };
  const TrainAndTest same = with_test_table(from(0, 200), from(0, 200));
  CHECK_FALSE(same.test);
  CHECK_THAT(joined(same.warnings), Says("200 of the test table's 200 rows repeat training rows"));
  CHECK(with_test_table(from(0, 200), from(180, 100)).test.value().features.rows == 80);
  CHECK(with_test_table(from(0, 200), from(200, 100)).warnings.empty());
  CHECK(with_test_table(from(0, 200), from(0, 200), {{"group", {"none"}}}).test.value().features.rows == 200);
  const auto copies = [](int count) { return rows_of("p,q,r,y", count, [](int i) { return measured(i % 50); }); };
  CHECK_FALSE(with_test_table(copies(400), copies(100)).test);

  const auto discrete = [](int first) {
    return rows_of("p,q,y", 300, [&](int i) {
      return fmt::format("{},{},{}", drawn(first + i, 0, 9), drawn(first + i, 1, 40), "ab"[i % 2]);
    });
  };
  CHECK(with_test_table(discrete(0), discrete(300)).warnings.empty());
  CHECK_FALSE(with_test_table(discrete(0), discrete(0)).test);
  const std::string first_half = discrete(0).substr(0, discrete(0).find('\n', discrete(0).size() / 2));
  CHECK_FALSE(with_test_table(discrete(0), first_half).test);
}

TEST_CASE("Test rows of people who are in the training rows are not held out", "[groups]") {
  const auto people = [](int first, int visits, int key) {
    return rows_of("id,p,q,r,y", 50 * visits,
                   [&](int i) { return fmt::format("u{},{}", first + i % 50, measured(key + i)); });
  };
  const TrainAndTest some = with_test_table(people(0, 4, 0), people(40, 2, 500));
  CHECK(some.test.value().features.rows == 80);
  CHECK_THAT(joined(some.warnings), Says("share their 'id'") && !Says("u40"));
  CHECK(with_test_table(people(0, 1, 0), people(0, 1, 500)).warnings.empty());  // Each table numbers its own rows.
}

TEST_CASE("Text that names people is left out, and is not quoted", "[people]") {
  const auto reason = [](int rows, const std::function<std::string(int)>& cell) {
    return column_of("x", texts_of(rows, cell)).left_out;
  };
  CHECK(reason(500, [](int i) { return fmt::format("name{}", i % 90); }) == "identifier");
  CHECK(reason(400, [](int i) { return fmt::format("name{}", i % 40); }) == "identifier");
  CHECK(reason(500, [](int i) { return fmt::format("agent{}@example.org", i % 5); }) == "identifier");
  const auto seldom_named = [](int i) {
    return i < 750 ? Texts{"none", "walk-in"}[i % 2] : fmt::format("name{}", i / 3);
  };
  CHECK(column_of("x", texts_of(900, seldom_named)).categories == Texts{"none", "walk-in", "(rare values)"});
  CHECK(reason(2000, [](int i) { return fmt::format("state{}", i % 50); }).empty());
  CHECK(reason(36, [](int i) { return fmt::format("month{}", i % 12); }).empty());
  CHECK(reason(2000, [](int i) { return fmt::format("land{}", i < 1950 ? i % 5 : i / 4); }).empty());

  const auto row = [](int i) { return fmt::format("{}ame{},{}", "Nn"[i % 2], i % 91, measured(i)); };
  CHECK_THAT(inspect_table(TableFile(rows_of("who,p,q,r,y", 500, row)).options), !Says("ame1"));
  const std::string declared = joined(texts_of(91, [](int i) { return fmt::format("n{}", i); }), ",");
  const std::string head =
      "@relation r\n@attribute who {" + declared + "}\n@attribute p real\n@attribute y {a,b}\n@data";
  const auto arff_row = [](int i) { return fmt::format("n{},{}.5,{}", i % 91, i, "ab"[i % 2]); };
  CHECK(dataset_of(rows_of(head, 400, arff_row)).layout.left_out == Texts{"who"});
}

}  // namespace rulegen::test
