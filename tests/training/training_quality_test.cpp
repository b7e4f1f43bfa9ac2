#include <algorithm>
#include <fstream>

#include "rulegen/data/split.hpp"
#include "rulegen/reader/read.hpp"
#include "support/files.hpp"
#include "training_support.hpp"

namespace rulegen::test::training {
namespace {

double held_out_share(const Dataset& data, const Settings& settings = {}, std::uint64_t seed = 1) {
  const Split split = stratified_split(data.labels, {}, 0.2, 1);
  return share_right(train(data.select(split.train), settings, seed), data.select(split.test));
}

/// The class is whether a uniform number is above 0.5. The network sees `disguise` of it, beside a column of noise.
template <class Disguise>
double share_despite(Disguise disguise) {
  Random random(1);
  std::vector<double> truth(600);
  for (double& value : truth) value = random.unit();
  Made data(truth.size());
  data.numbers("signal", [&](std::size_t row) { return disguise(truth[row]); });
  data.numbers("noise", [&](std::size_t) { return random.unit(); });
  return held_out_share(data.labelled(2, [&](std::size_t row) { return truth[row] > 0.5; }));
}

DataOptions fixture_files(const std::string& name, const std::string& target = "") {
  auto files = defaults<DataOptions>();
  files.file = *fixtures() / name;
  files.target = target;
  return files;
}

}  // namespace

TEST_CASE("the defaults learn from a column of any scale or shape") {
  CHECK(share_despite([](double x) { return x * 1e-6; }) > 0.97);
  CHECK(share_despite([](double x) { return x * 1e-300; }) > 0.97);
  CHECK(share_despite([](double x) { return 1e15 + x * 100; }) > 0.97);
  CHECK(share_despite([](double x) { return 1 + x * 1e-7; }) > 0.97);
  CHECK(share_despite([](double x) { return x > 0.95 ? 1e15 : x; }) > 0.97);
  CHECK(share_despite([](double x) { return std::exp(20 * x); }) > 0.95);
  CHECK(share_despite([](double x) { return x > 0.5 ? NAN : x; }) > 0.97);
}

TEST_CASE("the defaults learn MONK-1 from 124 of its 432 rows") {
  Made all(432);
  std::size_t period = 1;
  for (const int count : {3, 3, 2, 3, 4, 2}) {
    all.categories("a" + std::to_string(period), count, [&](std::size_t row) { return row / period % count; });
    period *= count;
  }
  all.labelled(2, [&](std::size_t row) { return all.code(0, row) == all.code(1, row) || all.code(4, row) == 0; });
  const auto seed = GENERATE(1, 2, 3);
  const Split split = stratified_split(all.labels, {}, 1 - 124.0 / 432, seed);
  CHECK(share_right(train(all.select(split.train), {}, seed), all) == 1);
}

TEST_CASE("the defaults cope with 5,000 categories, 1,000 columns and 100 classes") {
  Random random(1);
  SECTION("categories") {
    Made data(25'000);
    data.categories("code", 5000, [](std::size_t row) { return row % 5000; });
    CHECK(held_out_share(data.labelled(2, [](std::size_t row) { return scramble(row % 5000) % 2; })) > 0.97);
  }
  SECTION("columns") {
    Made data(400);
    for (int i = 0; i < 1000; ++i) data.numbers("x" + std::to_string(i), [&](std::size_t) { return random.unit(); });
    CHECK(held_out_share(data.labelled(2, [&](std::size_t row) { return data.number(7, row) > 0.5; })) > 0.8);
  }
  SECTION("classes") {
    Made data(2500);
    data.numbers("x", [&](std::size_t row) { return static_cast<double>(row % 10) + random.unit() / 2; });
    data.numbers("y", [&](std::size_t row) { return static_cast<double>(row / 10 % 10) + random.unit() / 2; });
    CHECK(held_out_share(data.labelled(100, [](std::size_t row) { return row % 100; })) > 0.97);
  }
}

TEST_CASE("the defaults rank a class of 0.1% and keep its probability calibrated") {
  const auto table = [](std::size_t rows, std::uint64_t seed) {
    Random random(seed);
    Made data(rows);
    data.numbers("age",
                 [&](std::size_t row) { return row % 1000 == 0 ? 70 + random.below(20) : 18 + random.below(52); });
    for (int i = 0; i < 10; ++i) data.numbers("z" + std::to_string(i), [&](std::size_t) { return random.unit(); });
    return data.labelled(2, [&](std::size_t row) { return data.number(0, row) >= 70; });
  };
  const Made fresh = table(100'000, 2);
  const Answers answers = imported_answers(train(table(40'000, 1)), fresh.features);
  std::vector<std::pair<float, ClassId>> ranked;
  double expected = 0;
  for (std::size_t row = 0; row < fresh.labels.size(); ++row) {
    ranked.emplace_back(answers.probabilities[2 * row + 1], fresh.labels[row]);
    expected += ranked.back().first;
  }
  std::ranges::sort(ranked, std::greater<>());
  CHECK(std::ranges::count(std::span(ranked).first(100), 1, &std::pair<float, ClassId>::second) >= 80);
  CHECK(expected == Approx(100).epsilon(0.3));
}

TEST_CASE("a row of weight 3 counts as three rows, in training and in validation") {
  // At each value of x, half the rows are of each class.
  Made data(4000);
  data.numbers("x", [](std::size_t row) { return row / 2 % 2; }).labelled(2, [](std::size_t row) { return row % 2; });
  for (std::size_t row = 0; row < 4000; ++row) data.weights.push_back(row % 4 == 0 || row % 4 == 3 ? 3e6 : 1e6);
  const std::string loss = GENERATE("cross_entropy", "squared");
  const TrainedNetwork network = train(data, {{"loss", {loss}}, {"hidden", {"8"}}});
  const Answers answers = imported_answers(network, data.features);
  CHECK(answers.probabilities[1] == Approx(0.25).margin(0.02));
  CHECK(answers.probabilities[5] == Approx(0.75).margin(0.02));
  const double least = loss == "squared" ? 0.25 * 0.75 : -0.25 * std::log(0.25) - 0.75 * std::log(0.75);
  CHECK(network.curve.epochs.back().loss == Approx(least).epsilon(0.02));
  CHECK(network.curve.epochs.back().validation_loss == Approx(least).epsilon(0.1));
}

TEST_CASE("the defaults learn tic-tac-toe and mushroom") {
  if (!fixtures()) return;
  // About one seed in five misses a few boards, and which ones do depends on the compiler and its flags.
  const Dataset boards = read_dataset(fixture_files("tables/tic-tac-toe.data"));
  std::vector<double> shares;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) shares.push_back(held_out_share(boards, {}, seed));
  CHECK(std::ranges::min(shares) > 0.97);
  CHECK(std::ranges::max(shares) == 1);
  CHECK(held_out_share(read_dataset(fixture_files("tables/agaricus-lepiota.data", "1"))) == 1);
}

TEST_CASE("the defaults are on average as accurate as the benchmark's networks", "[accuracy]") {
  if (!fixtures()) return;
  double lead = 0;
  for (const auto& folder : std::filesystem::directory_iterator(*fixtures() / "bench/cases")) {
    DataOptions files = fixture_files("bench/cases" / folder.path().filename() / "train.csv");
    files.test = folder.path() / "test.csv";
    const Dataset data = read_dataset(files);
    const Dataset test = read_test_dataset(files, data);
    std::ifstream answers(folder.path() / "test.network.txt");
    double supplied = 0;
    for (const ClassId label : test.labels) {
      std::string answer;
      std::getline(answers, answer);
      supplied += answer == test.classes[label] ? 1.0 / static_cast<double>(test.labels.size()) : 0;
    }
    const double ours = share_right(train(data), test);
    UNSCOPED_INFO(folder.path().filename() << ": " << ours << " against " << supplied);
    lead += ours - supplied;
  }
  CHECK(lead > 0);
}

}  // namespace rulegen::test::training
