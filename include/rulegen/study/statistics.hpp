#pragma once

#include <cstddef>
#include <span>
#include <vector>

/// Statistics on ranks, which assume no shape of distribution. No sample may be empty or hold NaN.
namespace rulegen {

/// Interpolates between the two nearest values.
double quantile(std::vector<double> values, double share);

struct Estimate {
  double median = 0;
  double low = 0;
  double high = 0;
};

/// With fewer values, even their whole range holds the true median less than 95% of the time.
inline constexpr std::size_t fewest_for_interval = 6;

/// The median, between the order statistics that hold the true one at least 95% of the time, or else the extremes.
Estimate median_with_interval(std::vector<double> values);

/// From 1 for the least. Equal values share the mean of their ranks.
std::vector<double> mid_ranks(std::span<const double> values);

struct RankTest {
  double a12 =
      0.5;       ///< Vargha and Delaney: the chance that a value of the first sample is the greater; ties count half.
  double p = 1;  ///< Two-sided.
};

/// Exact for up to 50 values a side with no ties; otherwise normal, corrected for ties and continuity.
RankTest mann_whitney(std::span<const double> first, std::span<const double> second);

/// Holm's adjusted p-values, in the order given.
std::vector<double> holm(std::span<const double> p_values);

struct FriedmanTest {
  std::vector<double> mean_ranks;  ///< 1 for a treatment that is the greatest in every block.
  std::size_t blocks = 0;
  double statistic = 0;  ///< Corrected for ties.
  double p = 1;

  /// The two-sided p-value of the gap between two mean ranks, before any correction.
  double pair_p(std::size_t first, std::size_t second) const;
};

/// Each block has a value for each of two or more treatments.
FriedmanTest friedman(std::span<const std::vector<double>> blocks);

}  // namespace rulegen
