#include "strata.hpp"

#include <algorithm>
#include <numeric>

namespace rulegen {
namespace {

constexpr double risk_floor = 0.1;
constexpr double risk_power = 0.5;

float doubt(const Outcomes& answers, std::size_t row) { return answers.doubts.empty() ? 0 : answers.doubts[row]; }

}  // namespace

Strata::Strata(const Outcomes& pilot, std::span<const ClassId> origins, double kept_share) {
  const std::size_t rows = pilot.classes.size();
  std::vector<float> doubts(rows);
  for (std::size_t row = 0; row < rows; ++row) doubts[row] = doubt(pilot, row);
  std::ranges::sort(doubts, std::greater());
  // The surest half, the next quarter, and so on.
  for (std::size_t i = 0; i < edges_.size(); ++i) edges_[i] = doubts[rows >> (i + 1)];

  // How often a small step changes the answer stands for how often rules will err.
  std::array<double, count> shares{}, changes{};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t stratum = of(pilot, row);
    shares[stratum] += 1.0 / static_cast<double>(rows);
    if (pilot.classes[row] != origins[row]) changes[stratum] += 1.0 / static_cast<double>(rows);
  }
  const double floor = risk_floor * std::accumulate(changes.begin(), changes.end(), 1e-3);
  double scale = kept_share / 2;
  while (scale < 1e4) {
    for (std::size_t i = 0; i < count; ++i) {
      chances_[i] = std::min(1.0, scale * std::pow(changes[i] / (shares[i] + 1e-9) + floor, risk_power));
    }
    if (std::inner_product(shares.begin(), shares.end(), chances_.begin(), 0.0) >= kept_share) break;
    scale *= 1.01;
  }
}

std::size_t Strata::of(const Outcomes& answers, std::size_t row) const {
  const float own = doubt(answers, row);
  return std::ranges::count_if(edges_, [&](float edge) { return own > edge; });
}

}  // namespace rulegen
