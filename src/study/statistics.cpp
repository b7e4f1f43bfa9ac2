#include "rulegen/study/statistics.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

namespace rulegen {
namespace {

constexpr std::size_t most_for_exact_test = 50;  // The number of ways to order both samples then fits 128 bits.

std::vector<std::size_t> rising_order(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return values[index]; });
  return order;
}

/// The sum of t^3 - t over the groups of t equal values, which corrects a test for ties. Tied values share
/// their mean rank, which lowers the sum of the squared ranks by a twelfth of this.
double tie_term(std::span<const double> ranks) {
  const auto count = static_cast<double>(ranks.size());
  return 2 * count * (count + 1) * (2 * count + 1) -
         12 * std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0);
}

double two_sided_normal_p(double z) { return std::min(1.0, std::erfc(z / std::numbers::sqrt2)); }

/// The chance that U is at most `u`. The coefficients of a Gaussian binomial count the orders that give each U.
double exact_lower_tail(std::size_t u, std::size_t first, std::size_t second) {
  std::vector<__uint128_t> orders(u + 1);
  orders[0] = 1;
  double all = 1;
  for (std::size_t i = 1; i <= first; ++i) {
    for (std::size_t power = u; power >= second + i; --power) orders[power] -= orders[power - second - i];
    for (std::size_t power = i; power <= u; ++power) orders[power] += orders[power - i];
    all = all * static_cast<double>(second + i) / static_cast<double>(i);
  }
  return static_cast<double>(std::accumulate(orders.begin(), orders.end(), __uint128_t{0})) / all;
}

}  // namespace

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double position = share * static_cast<double>(values.size() - 1);
  const double below = values[static_cast<std::size_t>(position)];
  const double above = values[static_cast<std::size_t>(std::ceil(position))];
  return below == above ? below : below + (position - std::floor(position)) * (above - below);
}

Estimate median_with_interval(std::vector<double> values) {
  std::ranges::sort(values);
  const boost::math::binomial below_median(static_cast<double>(values.size()), 0.5);
  std::size_t outside = 0;
  while (cdf(below_median, outside + 1) <= 0.025) ++outside;
  return {quantile(values, 0.5), values[outside], values[values.size() - 1 - outside]};
}

std::vector<double> mid_ranks(std::span<const double> values) {
  const std::vector<std::size_t> order = rising_order(values);
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && values[order[end]] == values[order[first]]) ++end;
    for (std::size_t i = first; i < end; ++i) ranks[order[i]] = static_cast<double>(first + end + 1) / 2;
  }
  return ranks;
}

RankTest mann_whitney(std::span<const double> first, std::span<const double> second) {
  std::vector<double> all(first.begin(), first.end());
  all.insert(all.end(), second.begin(), second.end());
  const std::vector<double> ranks = mid_ranks(all);
  const auto count = static_cast<double>(all.size());
  const auto own = static_cast<double>(first.size());
  const double pairs = own * (count - own);
  const double u = std::accumulate(ranks.begin(), ranks.begin() + std::ssize(first), 0.0) - own * (own + 1) / 2;
  const double ties = tie_term(ranks);
  if (ties == 0 && std::max(first.size(), second.size()) <= most_for_exact_test) {
    const auto smaller = static_cast<std::size_t>(std::min(u, pairs - u));
    return {u / pairs, std::min(1.0, 2 * exact_lower_tail(smaller, first.size(), second.size()))};
  }
  const double variance = pairs / 12 * (count + 1 - ties / (count * (count - 1)));
  return {u / pairs, variance > 0 ? two_sided_normal_p((std::abs(u - pairs / 2) - 0.5) / std::sqrt(variance)) : 1};
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<double> adjusted(p_values.size());
  std::size_t left = p_values.size();
  double so_far = 0;
  for (const std::size_t index : rising_order(p_values)) {
    so_far = std::max(so_far, std::min(1.0, static_cast<double>(left--) * p_values[index]));
    adjusted[index] = so_far;
  }
  return adjusted;
}

FriedmanTest friedman(std::span<const std::vector<double>> blocks) {
  FriedmanTest test{std::vector<double>(blocks[0].size()), blocks.size()};
  const auto n = static_cast<double>(blocks.size());
  const auto k = static_cast<double>(blocks[0].size());
  double ties = 0;
  for (const std::vector<double>& block : blocks) {
    const std::vector<double> ranks = mid_ranks(block);
    ties += tie_term(ranks);
    for (std::size_t i = 0; i < ranks.size(); ++i) test.mean_ranks[i] += k + 1 - ranks[i];
  }
  double spread = 0;
  for (double& rank : test.mean_ranks) {
    rank /= n;
    spread += std::pow(rank - (k + 1) / 2, 2);
  }
  if (spread == 0) return test;
  test.statistic = 12 * n * spread / (k * (k + 1)) / (1 - ties / (n * k * (k * k - 1)));
  test.p = cdf(complement(boost::math::chi_squared(k - 1), test.statistic));
  return test;
}

double FriedmanTest::pair_p(std::size_t first, std::size_t second) const {
  const auto k = static_cast<double>(mean_ranks.size());
  const double error = std::sqrt(k * (k + 1) / (6 * static_cast<double>(blocks)));
  return two_sided_normal_p(std::abs(mean_ranks[first] - mean_ranks[second]) / error);
}

}  // namespace rulegen
