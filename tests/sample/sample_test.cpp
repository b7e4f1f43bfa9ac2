#include <algorithm>
#include <numeric>
#include <set>
#include <thread>

#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/sample/binning.hpp"
#include "rulegen/sample/draw.hpp"
#include "rulegen/sample/queries.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

Column numbers(std::string name, std::vector<double> values) {
  return {std::move(name), ColumnKind::numeric, std::move(values)};
}

std::vector<double> cuts_of(const std::vector<double>& values, std::size_t most = 100) {
  return learned_binning(numbers("x", values), values, most).cuts;
}

/// x and y are uniform, count is whole and sometimes missing, and kind is one of three.
Table random_table(std::size_t rows) {
  Table table{"t.csv", {numbers("x", {}), numbers("y", {}), numbers("count", {})}, rows};
  table.columns.push_back({"kind", ColumnKind::categorical, {}, {}, {"a", "b", "c"}});
  Random random(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    table.columns[0].numbers.push_back(random.unit());
    table.columns[1].numbers.push_back(random.unit());
    table.columns[2].numbers.push_back(random.chance(0.1) ? std::nan("") : static_cast<double>(random.below(20)));
    table.columns[3].codes.push_back(static_cast<std::int32_t>(random.below(3)));
  }
  return table;
}

/// The second class where x is at least 0.8.
Outcomes threshold_network(const Table& table) {
  Answers answers;
  for (const double x : table.columns[0].numbers) {
    const auto second = static_cast<float>(1 / (1 + std::exp(10 * (0.8 - x))));
    answers.classes.push_back(x >= 0.8 ? 1 : 0);
    answers.probabilities.insert(answers.probabilities.end(), {1 - second, second});
  }
  return Decision().decide(answers, std::vector<std::string>{"low", "high"});
}

Samples samples_of(const Table& table, const SampleOptions& options, Oracle oracle = threshold_network,
                   const std::vector<std::string>& exclude = {}) {
  return draw_samples({table, threshold_network(table), {"low", "high"}, std::move(oracle)}, options, exclude, 1);
}

SampleOptions small_options() {
  auto options = defaults<SampleOptions>();
  options.queries = 30000;
  options.max_rows = 10000;
  return options;
}

double share_of_second_class(const Sample& sample) {
  double second = 0, all = 0;
  for (std::size_t row = 0; row < sample.rows(); ++row)
    second += sample.answers[row] * 1.0 * sample.weights[row], all += sample.weights[row];
  return second / all;
}

}  // namespace

TEST_CASE("a cut is the shortest decimal that splits the rows the same way") {
  CHECK(cuts_of({1, 2, 3, 7}) == std::vector<double>{2, 3, 7});
  CHECK(cuts_of({-3, 1234, 5678}) == std::vector<double>{0, 3000});
  CHECK(cuts_of({1.2e-6, 1.37e-6, 2.81e-6}) == std::vector{1.3e-6, 2e-6});
  CHECK(cuts_of({1.00000011, 1.00000026, 1.00000027}) == std::vector{1.0000002, 1.00000027});
  CHECK(cuts_of({1e15, 1e15 + 1, 1e15 + 27}) == std::vector{1e15 + 1, 1e15 + 10});
  CHECK(cuts_of({5, 5, std::nan("")}).empty());
}

TEST_CASE("no shorter decimal splits random rows as a cut does, and whole columns get whole cuts") {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const bool whole = trial % 2 == 0;
    std::vector<double> values(20 + random.below(500));
    for (double& value : values) value = (static_cast<double>(random.below(20000)) - 5000) / (whole ? 1 : 1000);
    const std::vector<double> cuts = cuts_of(values, 30);
    REQUIRE((cuts.size() >= 15 && cuts.size() <= 30));
    std::ranges::sort(values);
    for (const double cut : cuts) {
      const auto above = std::ranges::lower_bound(values, cut);
      const auto thousandths = [&](double value) { return std::llround(value * (whole ? 1 : 1000)); };
      const auto digits = [](long long number) {
        return number == 0 ? 0 : std::to_string(std::abs(number)).find_last_not_of('0') + 1;
      };
      REQUIRE(static_cast<double>(thousandths(cut)) / (whole ? 1 : 1000) == cut);
      std::size_t fewest = 99;
      for (auto other = thousandths(above[-1]) + 1; other <= thousandths(*above); ++other)
        fewest = std::min(fewest, digits(other));
      REQUIRE(digits(thousandths(cut)) == fewest);
      REQUIRE(parse_number(number_text(cut)) == cut);
    }
  }
}

TEST_CASE("a value on a cut falls above it, and rare categories share a bin") {
  const Column column = numbers("x", {0.5, 1, 2.5, 3, std::nan("")});
  std::vector<Bin> bins(5);
  const std::vector<RowIndex> rows = {0, 1, 2, 3, 4};
  Binner({"x", ColumnKind::numeric, {1, 3}}, column).write(column, rows, bins.data(), 1);
  CHECK(bins == std::vector<Bin>{0, 1, 1, 2, 3});

  const Column kinds{"k", ColumnKind::categorical, {}, {2, 0, 2, 1, Column::missing_code}, {"a", "b", "c"}};
  const Binning binning = learned_binning(kinds, {}, 2);
  CHECK(binning.categories == std::vector<std::string>{"a", "c"});
  Binner(binning, kinds).write(kinds, rows, bins.data(), 1);
  CHECK(bins == std::vector<Bin>{1, 0, 1, 2, 3});
}

TEST_CASE("a row's neighbours include the nearest, in small and large tables") {
  const auto [rows, least_share] = GENERATE(table<std::size_t, double>({{200, 0.95}, {5000, 0.9}}));
  Table table = random_table(rows);
  table.columns.resize(2);
  const Neighbours neighbours = find_neighbours(table, 5, 3, 1);
  const auto& x = table.columns[0].numbers;
  const auto& y = table.columns[1].numbers;
  double found = 0;
  for (RowIndex row = 0; row < 100; ++row) {
    std::pair<double, RowIndex> nearest{9, 0};
    for (RowIndex other = 0; other < x.size(); ++other) {
      if (other != row) nearest = std::min(nearest, {std::hypot(x[row] - x[other], y[row] - y[other]), other});
    }
    const std::set<RowIndex> listed(neighbours.of(row).begin(), neighbours.of(row).end());
    REQUIRE((listed.size() >= 5 && !listed.contains(row)));
    found += listed.contains(nearest.second) ? 0.01 : 0;
  }
  CHECK(found >= least_share);
}

TEST_CASE("queries are new rows within each column's range, whole where it is") {
  const Table table = random_table(300);
  const QueryMaker maker(table, 1, 1);
  Table queries = maker.empty_table();
  Random random(1);
  maker.fill(queries, 3000, random);
  const auto& x = queries.columns[0].numbers;
  CHECK(std::set(x.begin(), x.end()).size() > 2500);
  CHECK(std::ranges::min(x) >= std::ranges::min(table.columns[0].numbers));
  CHECK(std::ranges::max(x) <= std::ranges::max(table.columns[0].numbers));
  CHECK(std::ranges::all_of(queries.columns[2].numbers, [](double n) { return std::isnan(n) || n == std::floor(n); }));
  CHECK(queries.columns[2].has_missing());
  CHECK_FALSE(queries.columns[0].has_missing());
}

TEST_CASE("the sample is bounded, and its weights give each class its share of the table, or an equal one") {
  const Table table = random_table(GENERATE(500, 20000));
  const auto answers = threshold_network(table).classes;
  const double share = std::accumulate(answers.begin(), answers.end(), 0.0) / static_cast<double>(table.rows);
  SampleOptions options = small_options();
  const Samples samples = samples_of(table, options);
  CHECK(static_cast<double>(samples.fit.rows()) == Approx(10000).epsilon(0.1));
  CHECK(share_of_second_class(samples.fit) == Approx(share).margin(0.015));
  CHECK(share_of_second_class(samples.held_out) == Approx(share).margin(0.015));
  CHECK(samples.held_out.real_rows == 0);
  options.balance_classes = true;
  CHECK(share_of_second_class(samples_of(table, options).fit) == Approx(0.5).margin(0.005));
}

TEST_CASE("asking for more queries never leaves fewer to fit, or too few to validate on") {
  const Table table = random_table(100);
  SampleOptions options = small_options();
  options.max_rows = 2000;
  for (const std::size_t queries : {2000, 30000, 100000000}) {
    options.queries = queries;
    const Samples samples = samples_of(table, options);
    CHECK(samples.fit.rows() > 1600);
    CHECK(samples.held_out.rows() > 3000);
  }
}

TEST_CASE("columns that are left out do not shrink the sample") {
  Table table = random_table(100);
  table.columns.resize(500, {"same", ColumnKind::numeric, std::vector<double>(100), {}, {}, "constant"});
  CHECK(static_cast<double>(samples_of(table, small_options()).fit.rows()) == Approx(10000).epsilon(0.1));
}

TEST_CASE("a rare class and a rare flag stay in a large table's sample, at their true weight") {
  Table table = random_table(100000);
  std::vector<double>& x = table.columns[0].numbers;
  std::ranges::fill(x, 0);
  std::fill_n(x.begin() + 500, 5, 1);
  SampleOptions options = small_options();
  options.max_rows = 1000;
  const Sample sample = samples_of(table, options, {}).fit;
  CHECK(std::ranges::find(sample.columns, "x", &Binning::name)->cuts == std::vector<double>{1});
  CHECK(std::ranges::count(sample.answers, 1) == 5);
  CHECK(share_of_second_class(sample) == Approx(5e-5).epsilon(0.05));
}

TEST_CASE("the sample does not depend on the threads") {
  const Table table = random_table(3000);
  set_thread_count(1);
  const Sample one = samples_of(table, small_options()).fit;
  set_thread_count(3);
  const Sample three = samples_of(table, small_options()).fit;
  CHECK((one.bins == three.bins && one.weights == three.weights && one.answers == three.answers));
}

TEST_CASE("with no network to ask, a fifth of the rows is held out") {
  const Samples samples = samples_of(random_table(1000), small_options(), {});
  CHECK(samples.fit.rows() == 800);
  CHECK(samples.held_out.rows() == 200);
}

TEST_CASE("a table too wide for its classes is refused before any work") {
  const Table table{"wide.csv", std::vector(2'501, numbers("x", {1, 2})), 2};
  CHECK_NOTHROW(check_sample(table, 999, small_options(), {}));
  CHECK_THROWS_WITH(check_sample(table, 1'000, small_options(), {}),
                    Says("wide.csv: 2,501 columns times 1,000 classes"));
}

TEST_CASE("excluded columns get no bins, and a wrong name is refused") {
  const Table table = random_table(100);
  const Sample sample = samples_of(table, small_options(), threshold_network, {"X", "kind"}).fit;
  REQUIRE(sample.columns.size() == 2);
  CHECK(sample.columns[1].name == "y");
  CHECK_THROWS_WITH(samples_of(table, small_options(), threshold_network, {"cuont"}), Says("did you mean 'count'"));
}

TEST_CASE("queries keep a one-hot group valid, and a column of few values on those values") {
  Table table = random_table(40);
  const OneHotGroup group{"kind", {"kind_a", "kind_b"}, {"a", "b"}, false};
  table.columns.insert(table.columns.end(), {numbers("kind_a", {}), numbers("kind_b", {}), numbers("dose", {})});
  table.columns[3].left_out = "constant";
  Random random(1);
  for (const std::int32_t code : table.columns[3].codes) {
    table.columns[4].numbers.push_back(code == 0 ? 1 : 0);
    table.columns[5].numbers.push_back(code == 1 ? 1 : 0);
    table.columns[6].numbers.push_back(std::array{2.5, 10.0, 20.0}[random.below(3)]);
  }
  const QueryMaker maker(table, 1, 1, {&group, 1});
  Table queries = maker.empty_table();
  maker.fill(queries, 5000, random);
  std::set<std::pair<double, double>> dummies;
  for (std::size_t row = 0; row < queries.rows; ++row)
    dummies.emplace(queries.columns[4].numbers[row], queries.columns[5].numbers[row]);
  CHECK(dummies == std::set<std::pair<double, double>>{{0, 0}, {0, 1}, {1, 0}});
  CHECK(std::set(queries.columns[6].numbers.begin(), queries.columns[6].numbers.end()) == std::set{2.5, 10.0, 20.0});
}

TEST_CASE("rows that come in groups are validated on whole groups that the search does not fit") {
  Table table{"t.csv", {numbers("x", {})}, 1000};
  std::vector<std::int32_t> groups;
  for (std::int32_t row = 0; row < 1000; ++row) {
    groups.push_back(row % 100);
    table.columns[0].numbers.push_back(groups.back() / 100.0);
  }
  const Oracle oracle = GENERATE(Oracle(), Oracle(threshold_network));
  const Samples samples =
      draw_samples({table, threshold_network(table), {"low", "high"}, oracle, {}, groups}, small_options(), {}, 1);
  CHECK(samples.fit.real_rows == 800);
  CHECK(samples.held_out.real_rows == 200);
  // Each group has a value of its own. Had the rows been split one by one, nearly all 100 would be on both sides.
  CHECK(std::set(samples.fit.bins.begin(), samples.fit.bins.begin() + 800).size() <= 80);
  CHECK(std::set(samples.held_out.bins.begin(), samples.held_out.bins.end()).size() <= 20);
}

TEST_CASE("the order of the columns does not change the sample") {
  const Table table = random_table(300);
  Table reversed = table;
  std::reverse(reversed.columns.begin() + 1, reversed.columns.end());
  const Sample one = samples_of(table, small_options()).fit;
  const Sample other = samples_of(reversed, small_options()).fit;
  CHECK((one.bins == other.bins && one.weights == other.weights && one.answers == other.answers));
}

TEST_CASE("queries that cannot be had are named") {
  std::string said;
  const LogSink before = set_log_sink([&](std::string_view line) { said += line; });
  SampleOptions options = small_options();
  options.queries = 10'000'000;
  options.max_rows = 2000;
  samples_of(random_table(2000), options);
  set_log_sink(before);
  CHECK_THAT(said, Says("Making 16,000 queries, not the 10,000,000 of sample.queries"));
}

TEST_CASE("a model that only one thread may call gets few large tables, and gives the same sample") {
  const Table table = random_table(3000);
  const Outcomes answers = threshold_network(table);
  const std::vector<std::string> classes{"low", "high"};
  std::vector<std::thread::id> callers;
  const auto oracle = [&](const Table& queries) {
    callers.push_back(std::this_thread::get_id());
    return threshold_network(queries);
  };
  set_thread_count(3);
  const Sample alone =
      draw_samples({.table = table, .answers = answers, .classes = classes, .oracle = oracle, .thread_safe = false},
                   small_options(), {}, 1)
          .fit;
  const Sample shared = samples_of(table, small_options()).fit;
  CHECK(callers == std::vector(3, std::this_thread::get_id()));
  CHECK((alone.bins == shared.bins && alone.weights == shared.weights && alone.answers == shared.answers));
}

TEST_CASE("each class has its share of the rows' weights, with queries or without") {
  const Table table = random_table(3000);
  const Outcomes answers = threshold_network(table);
  std::vector<double> weights;
  double second = 0;
  for (std::size_t row = 0; row < table.rows; ++row) {
    weights.push_back(0.1 + 9 * std::pow(table.columns[0].numbers[row], 3));
    second += answers.classes[row] * weights.back();
  }
  const std::vector<std::string> classes{"low", "high"};
  const AnsweredRows rows{.table = table,
                          .answers = answers,
                          .classes = classes,
                          .oracle = GENERATE(Oracle(), Oracle(threshold_network)),
                          .weights = weights};
  CHECK(share_of_second_class(draw_samples(rows, small_options(), {}, 1).fit) ==
        Approx(second / std::reduce(weights.begin(), weights.end())).margin(0.02));
}

TEST_CASE("a rare class gets many queries, which weigh no more than it does") {
  Table table = random_table(5000);
  for (std::size_t row = 50; row < table.rows; ++row) table.columns[0].numbers[row] *= 0.8;
  const auto rare = static_cast<double>(std::ranges::count(threshold_network(table).classes, 1));
  const Sample sample = samples_of(table, small_options()).fit;
  CHECK(std::ranges::count(sample.answers, 1) > 400);  // Its share of them is 20.
  CHECK(share_of_second_class(sample) == Approx(rare / 5000).epsilon(0.2));
}

TEST_CASE("a tree's thresholds become cuts that read well and split the rows as they do") {
  const std::vector<double> values{2.4, 2.5, 3, 7, 7.1};
  const std::vector<double> thresholds{2.4500000476, 3.0000001192, 5.1499998569, 9};
  CHECK(learned_binning(numbers("x", values), values, 100, thresholds).cuts == std::vector<double>{2.45, 3.1, 5});
  const std::vector<double> whole{1, 2, 5, 9};
  CHECK(learned_binning(numbers("x", whole), whole, 100, std::vector{1.5, 3.5, 5.0000002}).cuts ==
        std::vector<double>{2, 4, 6});
}
}  // namespace rulegen
