// The literals are from SciPy 1.18.1: mannwhitneyu, rankdata, friedmanchisquare and quantile_test.
#include "rulegen/study/statistics.hpp"

#include <algorithm>
#include <array>

#include "rulegen/core/random.hpp"
#include "support/catch.hpp"

namespace rulegen {
namespace {

using Values = std::vector<double>;

const Values higher = {.912, .934, .901, .945, .927, .939, .918, .951, .922, .930};
const Values lower = {.905, .899, .921, .915, .893, .928, .909, .902, .911};
const Values higher_tied = {3, 5, 5, 7, 8, 8, 8, 10};
const Values lower_tied = {1, 2, 3, 3, 5, 6, 8};

Values evenly(std::size_t count, double first, double step) {
  Values values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = first + step * static_cast<double>(i);
  return values;
}

Approx nearly(double value) { return Approx(value).epsilon(1e-10); }

void check_rank_test(const Values& first, const Values& second, double u, double p) {
  const auto pairs = static_cast<double>(first.size() * second.size());
  CHECK(mann_whitney(first, second).a12 == nearly(u / pairs));
  CHECK(mann_whitney(first, second).p == nearly(p));
  CHECK(mann_whitney(second, first).a12 == nearly(1 - u / pairs));
  CHECK(mann_whitney(second, first).p == nearly(p));
}

void check_estimate(const Values& values, double median, double low, double high) {
  const Estimate estimate = median_with_interval(values);
  CHECK(estimate.median == nearly(median));
  CHECK(estimate.low == low);
  CHECK(estimate.high == high);
}

}  // namespace

TEST_CASE("The exact rank test matches SciPy") {
  check_rank_test(higher, lower, 76, 0.010132282578103013);
  check_rank_test({1, 2, 3}, {4, 5, 6}, 0, 0.1);
  check_rank_test({1, 4}, {2, 3}, 2, 1);
  check_rank_test(evenly(50, 0.25, 1.5), evenly(50, -5, 1), 1825, 5.2603120054506386e-05);
}

TEST_CASE("The rank test matches SciPy with ties and on large samples") {
  CHECK(mid_ranks(Values{8, 3, 5, 8, 5, 8, 1}) == Values{6, 2, 3.5, 6, 3.5, 6, 1});
  check_rank_test(higher_tied, lower_tied, 44.5, 0.059817570511160455);
  check_rank_test(evenly(60, 0.25, 1.5), evenly(70, -5, 1), 2792, 0.0012404808342781203);
  check_rank_test(higher, higher, 50, 1);
  check_rank_test({2, 2, 2}, {2, 2}, 3, 1);
}

TEST_CASE("A12 is the share of pairs won, with ties as halves") {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::array<Values, 2> samples = {Values(1 + random.below(12)), Values(1 + random.below(12))};
    for (Values& sample : samples) std::ranges::generate(sample, [&] { return random.below(6); });
    double won = 0;
    for (const double one : samples[0]) {
      for (const double other : samples[1]) won += one > other ? 1 : one == other ? 0.5 : 0;
    }
    CHECK(mann_whitney(samples[0], samples[1]).a12 == nearly(won / (samples[0].size() * samples[1].size())));
  }
}

TEST_CASE("Medians and their intervals match SciPy") {
  check_estimate(higher, 0.9285, 0.912, 0.945);
  check_estimate(lower, 0.909, 0.899, 0.921);
  check_estimate(higher_tied, 7.5, 3, 10);
  check_estimate(evenly(60, 0.25, 1.5), 44.5, 31.75, 57.25);
  CHECK(quantile(higher, 0.25) == nearly(0.919));
  CHECK(quantile(higher, 0.75) == nearly(0.93775));
}

TEST_CASE("A small sample's interval is its range") {
  check_estimate({4}, 4, 4, 4);
  check_estimate({5, 1, 3}, 3, 1, 5);
}

TEST_CASE("Holm's correction steps down, never falls and stops at 1") {
  const Values adjusted = holm(Values{0.04, 0.01, 0.6, 0.03, 0.005, 0.7});
  const Values expected = {0.12, 0.05, 1, 0.12, 0.03, 1};
  for (std::size_t i = 0; i < expected.size(); ++i) CHECK(adjusted[i] == nearly(expected[i]));
}

TEST_CASE("Friedman's test matches SciPy, with and without ties") {
  const FriedmanTest tied =
      friedman(std::vector<Values>{{9, 7, 5, 6}, {8, 8, 4, 5}, {7, 9, 3, 3}, {9, 6, 6, 6}, {5, 4, 1, 2}});
  CHECK(tied.statistic == nearly(12.27272727272727));
  CHECK(tied.p == nearly(0.006504980067270341));
  CHECK(tied.mean_ranks == Values{1.3, 1.9, 3.7, 3.1});

  const FriedmanTest plain = friedman(std::vector<Values>{{3, 2, 1}, {3, 1, 2}, {2, 3, 1}, {3, 2, 1}});
  CHECK(plain.statistic == nearly(4.5));
  CHECK(plain.p == nearly(0.10539922456186433));
  CHECK(plain.pair_p(0, 2) == nearly(0.03389485352468927));

  CHECK(friedman(std::vector<Values>{{1, 1, 1}, {2, 2, 2}}).p == 1);
}

}  // namespace rulegen
