#include "proposal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "work.hpp"

namespace rulegen {
namespace {

/// So many fixed rows and as many broken ones place a cut well enough, since the bit columns then tune it.
constexpr double rows_per_side = 128;
/// A histogram's rows lie all over memory, so their cells are fetched so many rows early.
constexpr std::size_t rows_ahead = 8;
/// Scores stay below 2^23, so that a bin's number fits beside one in 32 bits.
constexpr double score_range = 1 << 22;

using Lanes = std::array<std::int32_t, histogram_lanes>;

struct Histogram {
  alignas(64) std::array<Lanes, 256> bins;
  Lanes missing{};
  std::int32_t total = 0;
  std::size_t most_tests = 0;
  double price = 0;
};

void fill_histogram(Evaluator& evaluator, const ProposalRequest& request, Random& random, Histogram& histogram) {
  thread_local std::vector<RowGain> pool;
  std::vector<RowGain>& gathered = pool;
  gathered.clear();
  request.stake.draw_rows(request.rows, request.effect, rows_per_side, request.breakage, random, gathered);
  float magnitude = 1;
  for (const RowGain& row : gathered) magnitude += std::abs(row.gain);
  const auto scale = static_cast<float>(score_range / magnitude);
  histogram.price = request.price * scale;

  const std::size_t lanes = request.columns.size();
  std::array<std::uint32_t, histogram_lanes> columns{};
  std::ranges::copy(request.columns, columns.begin());
  for (const std::uint32_t column : request.columns) {
    histogram.most_tests = std::max(histogram.most_tests, evaluator.attributes().tests(column));
  }
  std::fill_n(histogram.bins.begin(), histogram.most_tests + 2, Lanes{});
  for (std::size_t i = 0; i < gathered.size(); ++i) {
    const Bin* bins = evaluator.rows().bins(gathered[i].row);
    const Bin* ahead = evaluator.rows().bins(gathered[std::min(i + rows_ahead, gathered.size() - 1)].row);
    const auto score = static_cast<std::int32_t>(gathered[i].gain * scale);
    histogram.total += score;
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < histogram_lanes; ++lane) {
      if (lane == lanes) break;
      __builtin_prefetch(ahead + columns[lane]);
      histogram.bins[bins[columns[lane]]][lane] += score;
    }
  }
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    histogram.missing[lane] = histogram.bins[evaluator.attributes().tests(columns[lane]) + 1][lane];
  }
  evaluator.spend(work::histogram(gathered.size(), lanes, histogram.most_tests));
}

/// For each lane, the test with the highest and with the lowest sum of the bins below it, as sum * 256 + test.
struct Extremes {
  Lanes highest, lowest;
};
constexpr std::int32_t no_extreme = 0x7fffff00;

Extremes scan_cuts(const Histogram& histogram, const Lanes& tests, const Lanes& first_below, const Lanes& last_above) {
  Extremes extremes;
  extremes.highest.fill(-no_extreme);
  extremes.lowest.fill(no_extreme);
  Lanes sums{};
  for (std::int32_t test = 1; test <= static_cast<std::int32_t>(histogram.most_tests); ++test) {
#pragma GCC unroll 1
    for (std::size_t lane = 0; lane < histogram_lanes; ++lane) {
      sums[lane] += histogram.bins[test - 1][lane];
      const std::int32_t key = sums[lane] * 256 + test;
      const std::int32_t in_column = test <= tests[lane] ? key : -no_extreme;
      const std::int32_t below = test >= first_below[lane] ? in_column : -no_extreme;
      const std::int32_t above = test <= last_above[lane] ? key : no_extreme;
      extremes.highest[lane] = std::max(extremes.highest[lane], below);
      extremes.lowest[lane] = std::min(extremes.lowest[lane], above);
    }
  }
  return extremes;
}

/// Finds the best term in a histogram.
class TermChooser {
 public:
  TermChooser(const Evaluator& evaluator, const ProposalRequest& request, const Histogram& histogram)
      : attributes_(evaluator.attributes()),
        request_(request),
        histogram_(histogram),
        anchor_(request.anchor ? evaluator.rows().bins(*request.anchor) : nullptr),
        best_score_(histogram.total) {}

  Gene choose() {
    choose_cuts();
    for (std::size_t lane = 0; lane < request_.columns.size(); ++lane) {
      const std::uint32_t column = request_.columns[lane];
      if (!attributes_.columns()[column].numeric()) {
        choose_categories(lane, false);
        if (!attributes_.two_valued(column)) choose_categories(lane, true);
      }
      if (attributes_.columns()[column].has_missing) choose_presence(lane);
    }
    return best_;
  }

 private:
  bool anchor_missing(std::size_t lane) const {
    return anchor_ != nullptr && anchor_[request_.columns[lane]] > attributes_.tests(request_.columns[lane]);
  }

  /// `passing` scores the values that the term lets through; missing cells join them when that helps.
  void consider(std::size_t lane, double passing, std::span<const std::size_t> tests, bool negated) {
    const bool takes_missing = histogram_.missing[lane] > 0 || anchor_missing(lane);
    consider_exactly(lane, passing + (takes_missing ? histogram_.missing[lane] : 0), tests, takes_missing, negated);
  }

  void consider_exactly(std::size_t lane, double score, std::span<const std::size_t> tests, bool takes_missing,
                        bool negated) {
    score -= histogram_.price * static_cast<double>(tests.size() - 1);
    if (score <= best_score_) return;
    best_score_ = score;
    best_.literals.clear();
    for (const std::size_t test : tests) {
      best_.literals.push_back(attributes_.literal(request_.columns[lane], test, takes_missing != negated, negated));
    }
  }

  void choose_cuts() {
    Lanes tests{}, first_below{}, last_above{};
    for (std::size_t lane = 0; lane < request_.columns.size(); ++lane) {
      const std::uint32_t column = request_.columns[lane];
      if (!attributes_.columns()[column].numeric()) continue;
      tests[lane] = last_above[lane] = static_cast<std::int32_t>(attributes_.tests(column));
      if (anchor_ == nullptr || anchor_missing(lane)) continue;
      first_below[lane] = anchor_[column] + 1;
      last_above[lane] = anchor_[column];
    }
    const Extremes extremes = scan_cuts(histogram_, tests, first_below, last_above);
    for (std::size_t lane = 0; lane < request_.columns.size(); ++lane) {
      const auto test = [](std::int32_t key) { return std::array{static_cast<std::size_t>(key & 255)}; };
      if (const std::int32_t key = extremes.highest[lane]; key != -no_extreme)
        consider(lane, key >> 8, test(key), false);
      if (const std::int32_t key = extremes.lowest[lane]; key != no_extreme) {
        consider(lane, histogram_.total - histogram_.missing[lane] - (key >> 8), test(key), true);
      }
    }
  }

  /// Lists the categories to keep or, when `negated`, to shed: the one that gains most, and all that pay their price.
  void choose_categories(std::size_t lane, bool negated) {
    const std::uint32_t column = request_.columns[lane];
    const std::size_t count = attributes_.tests(column);
    const std::size_t anchor = anchor_ != nullptr ? anchor_[column] : count + 1;
    const auto gain = [&](std::size_t bin) { return (negated ? -1 : 1) * histogram_.bins[bin][lane]; };
    std::size_t lead = count;
    for (std::size_t bin = 0; bin < count; ++bin) {
      if (bin != anchor && (lead == count || gain(bin) > gain(lead))) lead = bin;
    }
    if (!negated && anchor <= count) lead = anchor;
    if (lead == count) return;

    boost::container::static_vector<std::size_t, 256> tests;
    double passing = negated ? histogram_.total - histogram_.missing[lane] : 0;
    for (std::size_t bin = 0; bin < count; ++bin) {
      const bool pays = bin != anchor && gain(bin) > histogram_.price && !attributes_.two_valued(column);
      if (bin != lead && !pays) continue;
      tests.push_back(bin + 1);
      passing += gain(bin);
    }
    consider(lane, passing, {tests.data(), tests.size()}, negated);
  }

  void choose_presence(std::size_t lane) {
    const std::array<std::size_t, 1> no_value{0};
    const std::int32_t missing = histogram_.missing[lane];
    if (anchor_ == nullptr || anchor_missing(lane)) consider_exactly(lane, missing, no_value, true, false);
    if (!anchor_missing(lane)) consider_exactly(lane, histogram_.total - missing, no_value, false, true);
  }

  const Attributes& attributes_;
  const ProposalRequest& request_;
  const Histogram& histogram_;
  const Bin* anchor_;
  double best_score_;
  Gene best_;
};

}  // namespace

Gene propose_term(Evaluator& evaluator, const ProposalRequest& request, Random& random) {
  if (request.effect.fixed.rows == 0 || request.effect.broken.rows == 0) return {};
  Histogram histogram;
  fill_histogram(evaluator, request, random, histogram);
  return TermChooser(evaluator, request, histogram).choose();
}

}  // namespace rulegen
