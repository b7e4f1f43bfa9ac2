#include <fstream>
#include <numeric>

#include "rulegen/reader/read.hpp"
#include "support/files.hpp"
#include "training_support.hpp"

namespace rulegen::test::training {
namespace {

double mean_of(const std::vector<double>& numbers) {
  return std::reduce(numbers.begin(), numbers.end()) / static_cast<double>(numbers.size());
}

double r_squared(const std::vector<double>& predicted, const std::vector<double>& labels) {
  REQUIRE(predicted.size() == labels.size());
  const double mean = mean_of(labels);
  double missed = 0;
  double varied = 0;
  for (std::size_t row = 0; row < labels.size(); ++row) {
    missed += std::pow(predicted[row] - labels[row], 2);
    varied += std::pow(mean - labels[row], 2);
  }
  return 1 - missed / varied;
}

}  // namespace

TEST_CASE("a number is learnt in its own units, whatever their size") {
  const auto [origin, unit] = GENERATE(std::pair(0.0, 1e-9), std::pair(1e12, 1.0), std::pair(-5e6, -1e6));
  const Made data = mixed_amounts(300, 1, origin, unit);
  const Made test = mixed_amounts(300, 2, origin, unit);
  const TrainedNetwork network = train(data, {{"epochs", {"60"}}});
  CHECK(r_squared(imported_answers(network, test.features).numbers, test.label_numbers) > 0.97);
  CHECK(network.curve.csv().starts_with("epoch,loss,validation_loss\n"));
}

TEST_CASE("a long tail neither drowns the small labels nor shifts the mean") {
  // Half the labels are 0, and the others twice the mean, which spans four orders of magnitude.
  Made data(1500);
  data.numbers("x", [](std::size_t row) { return std::floor(row / 2.0) / 75; });
  for (std::size_t row = 0; row < 1500; ++row)
    data.label_numbers.push_back(row % 2 * 2 * std::exp(data.number(0, row)));
  const std::vector<double> predicted = imported_answers(train(data), data.features).numbers;
  for (const std::size_t row : {300, 700, 1400})
    CHECK(predicted[row] == Approx(std::exp(data.number(0, row))).epsilon(0.25));
  CHECK(mean_of(predicted) == Approx(mean_of(data.label_numbers)).epsilon(0.1));

  Made far(1);
  far.numbers("x", [](std::size_t) { return 1e9; });
  CHECK(imported_answers(train(data, {{"hidden", {"none"}}}), far.features).numbers[0] ==
        Approx(2 * data.label_numbers.back()));
}

TEST_CASE("a network for a number aims at the weighted mean") {
  Made data(400);
  data.numbers("x", [](std::size_t row) { return row % 2; });
  for (std::size_t row = 0; row < 400; ++row) {
    data.label_numbers.push_back(static_cast<double>(row % 4) * 10);
    data.weights.push_back(row % 4 < 2 ? 3 : 1);
  }
  const std::vector<double> predicted = imported_answers(train(data), data.features).numbers;
  CHECK(predicted[0] == Approx(5).margin(0.5));
  CHECK(predicted[1] == Approx(15).margin(0.5));
}

TEST_CASE("what makes no sense for a number is refused by name") {
  Made data = mixed_amounts(50);
  CHECK_THROWS_WITH(train(data, {{"model", {"perceptron"}}}), Says("network.model"));
  CHECK_THROWS_WITH(train(data, {{"stop", {"no_correction"}}}), Says("network.stop"));
  std::ranges::fill(data.label_numbers, 7);
  CHECK_THROWS_WITH(train(data), Says("nothing to learn"));
}

TEST_CASE("the defaults fit numbers on average as well as the benchmark's networks", "[accuracy]") {
  if (!fixtures()) return;
  std::vector<double> leads;
  for (const auto& folder : std::filesystem::directory_iterator(*fixtures() / "bench/numbers")) {
    auto files = defaults<DataOptions>();
    files.file = folder.path() / "train.csv";
    files.test = folder.path() / "test.csv";
    const Dataset data = read_dataset(files);
    const Dataset test = read_test_dataset(files, data);
    std::ifstream answers(folder.path() / "test.network.txt");
    const double supplied = r_squared({std::istream_iterator<double>(answers), {}}, test.label_numbers);
    const double ours = r_squared(imported_answers(train(data), test.features).numbers, test.label_numbers);
    UNSCOPED_INFO(folder.path().filename() << ": " << ours << " against " << supplied);
    leads.push_back(ours - supplied);
  }
  CHECK(mean_of(leads) > -0.01);
}

}  // namespace rulegen::test::training
