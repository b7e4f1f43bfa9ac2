#include "rulegen/rules/figures.hpp"

#include <cmath>

namespace rulegen {
namespace {

constexpr double z_95 = 1.959963984540054;
constexpr double widest_logit = 32;
constexpr double bins_per_logit = 1024;

/// Kish's: as many rows of equal weight would give the same certainty.
double effective_rows(double weight, double squares) { return weight * weight / squares; }

/// `side` is -1 for the lower end and 1 for the upper.
double wilson_end(double p, double rows, double side) {
  const double spread = z_95 * std::sqrt(p * (1 - p) / rows + z_95 * z_95 / (4 * rows * rows));
  return (p + z_95 * z_95 / (2 * rows) + side * spread) / (1 + z_95 * z_95 / rows);
}

double wilson_end(const Share& share, double side) {
  const auto& weights = share.weights;
  return wilson_end(share.value(),
                    weights ? effective_rows(weights->rows, weights->squares) : static_cast<double>(share.rows), side);
}

}  // namespace

Share::Weights Share::weighed() const {
  return weights.value_or(Weights{static_cast<double>(hits), static_cast<double>(rows), static_cast<double>(rows)});
}

double Share::value() const {
  if (hits == rows) return known() ? 1 : 0;
  return std::min(weighed().hits / weighed().rows, 1.0);
}

double Share::low() const { return hits == 0 ? 0 : wilson_end(*this, -1); }

double Share::high() const { return hits == rows ? 1 : wilson_end(*this, 1); }

void Share::add_row(bool hit, double weight) {
  Share row{hit ? 1U : 0U, 1};
  if (weight != 1) row.weights = {hit ? weight : 0, weight, weight * weight};
  *this += row;
}

Share& Share::operator+=(const Share& more) {
  if (more.hits == 0 && more.rows == 0) return *this;
  if (weights || more.weights) {
    const Weights mine = weighed(), theirs = more.weighed();
    weights = {mine.hits + theirs.hits, mine.rows + theirs.rows, mine.squares + theirs.squares};
  }
  hits += more.hits;
  rows += more.rows;
  return *this;
}

void Differences::add(double predicted, double actual, double weight) {
  if (std::isnan(actual)) return;
  if (rows_++ == 0) origin_ = actual;
  const double difference = std::abs(predicted - actual), distance = actual - origin_;
  weight_ += weight;
  absolute_ += weight * difference;
  squared_ += weight * difference * difference;
  worst_ = std::max(worst_, difference);
  sum_ += weight * distance;
  sum_of_squares_ += weight * distance * distance;
}

double Differences::root_mean_square() const { return std::sqrt(squared_ / weight_); }

std::optional<double> Differences::r_squared() const {
  const double spread = known() ? sum_of_squares_ - sum_ * sum_ / weight_ : 0;
  return spread > 0 ? std::optional(1 - squared_ / spread) : std::nullopt;
}

void AucCounter::add(double probability, bool positive, double weight) {
  if (!(probability >= 0 && probability <= 1)) return;
  Side& side = positive ? positive_ : negative_;
  side.bins.resize(static_cast<std::size_t>(2 * widest_logit * bins_per_logit) + 1);
  const double logit = std::clamp(std::log(probability / (1 - probability)), -widest_logit, widest_logit);
  side.bins[static_cast<std::size_t>((logit + widest_logit) * bins_per_logit)] += weight;
  side.weight += weight;
  side.squares += weight * weight;
}

std::optional<Auc> AucCounter::auc() const {
  if (positive_.weight == 0 || negative_.weight == 0) return std::nullopt;
  double below = 0, pairs = 0;
  for (std::size_t bin = 0; bin < positive_.bins.size(); ++bin) {
    pairs += positive_.bins[bin] * (below + negative_.bins[bin] / 2);
    below += negative_.bins[bin];
  }
  const double area = std::min(pairs / (positive_.weight * negative_.weight), 1.0);
  const double positives = effective_rows(positive_.weight, positive_.squares);
  const double negatives = effective_rows(negative_.weight, negative_.squares);
  // Hanley and McNeil's variance is that of a share of this many rows. Wilson's interval for such a share stays within
  // 0 and 1, and is not empty for a perfect ranking of a few rows.
  const double rows =
      positives * negatives / (1 + (positives - 1) * (1 - area) / (2 - area) + (negatives - 1) * area / (1 + area));
  return Auc{area, std::max(0.0, wilson_end(area, rows, -1)), std::min(1.0, wilson_end(area, rows, 1))};
}

}  // namespace rulegen
