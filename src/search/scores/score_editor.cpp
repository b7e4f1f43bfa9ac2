#include "scores/score_editor.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rulegen/data/thresholds.hpp"
#include "scores/sums.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

/// The columns that one search for a feature looks at.
constexpr std::size_t columns_searched = 16;
/// Longer terms are hard to read, and seldom pay.
constexpr std::size_t most_conditions = 4;
/// Rounding may add this share of the loss, and a little for each term, whose weight is not known exactly anyway.
constexpr double rounding_share = 0.003;
constexpr double rounding_per_term = 0.25;

}  // namespace

ScoreEditor::ScoreEditor(Evaluator& evaluator, Random& random, Examples examples, const WeightedSum& start,
                         double slope, std::span<const double> intercepts)
    : evaluator_(evaluator), random_(random), examples_(std::move(examples)), regression_(examples_, intercepts) {
  for (std::size_t i = 0; i < start.features.size(); ++i) add(start.features[i], slope * start.weights[i]);
  regression_.step();
}

std::size_t ScoreEditor::size() const {
  std::size_t total = 0;
  for (const Feature& feature : features_) total += feature.size();
  return total;
}

void ScoreEditor::add(const Feature& feature, double weight) {
  std::vector<float> values(examples_.rows.size());
  feature_values(evaluator_.problem(), feature, examples_.rows, values.data());
  evaluator_.spend(work::feature_values(values.size(), feature.size()));
  regression_.add(values, weight);
  features_.push_back(feature);
}

Feature ScoreEditor::remove(std::size_t index) {
  Feature feature = features_[index];
  features_.erase(features_.begin() + static_cast<std::ptrdiff_t>(index));
  regression_.remove(index);
  return feature;
}

FeatureProposal ScoreEditor::propose(const Curvature& curvature, const Feature& base,
                                     std::optional<std::uint32_t> familiar) {
  if (base.condition.literals.size() >= std::min(most_conditions, evaluator_.problem().limits().max_premises))
    return {};
  const std::size_t count = evaluator_.attributes().columns().size();
  std::vector<std::uint32_t> columns(count <= columns_searched ? count : 0);
  std::iota(columns.begin(), columns.end(), 0);
  if (columns.empty() && familiar) columns.push_back(*familiar);
  while (columns.size() < std::min(count, columns_searched)) {
    // Columns that the score uses have proved to matter.
    std::optional<std::uint32_t> column = random_.below(count);
    if (!features_.empty() && random_.chance(0.25)) without_random_part(random_.pick(features_), &column);
    if (std::ranges::count(columns, *column) == 0) columns.push_back(*column);
  }
  return propose_feature(evaluator_, examples_, curvature, base, columns);
}

Feature ScoreEditor::without_random_part(Feature feature, std::optional<std::uint32_t>* column) {
  auto& literals = feature.condition.literals;
  const std::size_t part = random_.below(feature.size());
  if (column != nullptr)
    *column = part == literals.size() ? feature.column : evaluator_.attributes().of(literals[part]).column;
  if (part == literals.size()) return {feature.condition};
  literals.erase(literals.begin() + static_cast<std::ptrdiff_t>(part));
  return feature;
}

/// Adds a term on one column, or one that builds on a present term, whichever gains more for its size.
bool ScoreEditor::grow(std::size_t room) {
  const Curvature curvature = regression_.curvature();
  FeatureProposal best = propose(curvature, {});
  double best_worth = best.gain;
  // With many terms the single columns have mostly had their say.
  const std::size_t tries = room < 2 || features_.empty() ? 0 : random_.below(2 + features_.size() / 5);
  for (std::size_t i = 0; i < tries; ++i) {
    Feature base = random_.pick(features_);
    while (base.size() >= room || (base.size() > 1 && random_.chance(0.5))) base = without_random_part(base);
    const FeatureProposal product = propose(curvature, base);
    // It may well take its base's place, and then costs less than its size.
    const double worth = product.gain / (1 + random_.unit() * static_cast<double>(base.size()));
    if (worth > best_worth) best = product, best_worth = worth;
  }
  if (best.gain == 0) return false;
  add(best.feature, 0);
  regression_.step();
  return true;
}

/// Gives a term one more part.
void ScoreEditor::narrow() {
  const Feature base = remove(random_.below(features_.size()));
  const FeatureProposal narrower = propose(regression_.curvature(), base);
  add(narrower.gain > 0 ? narrower.feature : base, 0);
  regression_.step();
}

/// Looks for a better premise, knot or column in place of one.
void ScoreEditor::swap_part() {
  const Feature old = remove(random_.below(features_.size()));
  std::optional<std::uint32_t> column;
  const Feature base = without_random_part(old, &column);
  const FeatureProposal other = propose(regression_.curvature(), base, column);
  add(other.gain > 0 ? other.feature : old, 0);
  regression_.step();
}

/// Drops the term that is worth least a premise, or now and then only a part of it.
void ScoreEditor::shrink() {
  std::vector<double> worths = regression_.saliences();
  for (std::size_t i = 0; i < worths.size(); ++i)
    worths[i] *= (1 + random_.unit()) / static_cast<double>(features_[i].size());
  const Feature gone = remove(std::ranges::min_element(worths) - worths.begin());
  if (gone.size() > 1 && random_.chance(0.3)) {
    const Feature rest = without_random_part(gone);
    if (std::ranges::count(features_, rest) == 0) add(rest, 0);
  }
  regression_.step();
}

void ScoreEditor::edit_towards(std::size_t wanted) {
  // Growing past the size and shrinking back to it exchanges weak terms for strong ones.
  std::size_t most = wanted;
  if (!features_.empty()) {
    const double choice = random_.unit();
    if (choice < 0.3)
      swap_part();
    else if (choice < 0.5)
      narrow();
    else if (choice < 0.65)
      remove(random_.below(features_.size()));
    else
      most += 1 + random_.below(3);
  }
  while (size() < most && grow(most - size())) {
  }
  while (size() > wanted) shrink();
  regression_.step();
}

void ScoreEditor::try_edit_towards(std::size_t wanted) {
  if (size() + 1 < wanted || size() > wanted) return edit_towards(wanted);
  const std::vector<Feature> before = features_;
  const double loss_before = loss();
  edit_towards(wanted);
  if (loss() <= loss_before) return;
  for (std::size_t i = features_.size(); i-- > 0;) {
    if (std::ranges::count(before, features_[i]) == 0) remove(i);
  }
  for (const Feature& feature : before) {
    if (std::ranges::count(features_, feature) == 0) add(feature, 0);
  }
  regression_.step();
}

ScoreEditor::Result ScoreEditor::result_of(const std::vector<double>& weights, std::vector<double> intercepts,
                                           double unit) const {
  const Attributes& attributes = evaluator_.attributes();
  Result result{{}, std::move(intercepts), unit};
  double shift = 0;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    Feature feature = features_[i];
    double weight = weights[i];
    if (weight == 0) continue;
    shift -= weight * feature_offset(evaluator_.problem(), feature);
    // Points that are gained read better than points that are lost, and a checklist has only those.
    auto& literals = feature.condition.literals;
    if (weight < 0 && feature.size() == 1 && !feature.has_column() && examples_.logistic &&
        (attributes.on_number(literals[0]) || attributes.two_valued(attributes.of(literals[0]).column))) {
      literals[0] = attributes.opposite(literals[0]);
      shift += weight;
      weight = -weight;
    }
    result.sum.features.push_back(feature);
    result.sum.weights.push_back(weight);
  }
  for (double& intercept : result.intercepts) intercept = intercept * unit + shift;
  return result;
}

ScoreEditor::Result ScoreEditor::in_points() {
  const double allowed =
      rounding_share * regression_.loss() + rounding_per_term * static_cast<double>(features_.size());
  double most_points = 0;
  double largest = 1e-30;
  for (std::size_t i = 0; i < features_.size(); ++i) {
    double& most = features_[i].has_column() ? largest : most_points;
    most = std::max(most, std::abs(regression_.weight(i)));
  }

  const bool only_points = std::ranges::none_of(features_, &Feature::has_column);
  std::vector<double> weights(features_.size());
  std::optional<Result> best;
  double least_excess = 0;
  for (const double top : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 18, 20, 25, 30, 40, 50, 70, 95}) {
    // Without points, the largest weight takes their place, at the power of ten that keeps the score near the logit.
    const double unit =
        most_points > 0 ? top / most_points : top * std::pow(10, std::round(std::log10(3 * largest / top))) / largest;
    for (const int digits : {1, 2}) {
      const Regression::Rounded trial = regression_.round([&](std::size_t i, double weight) {
        weights[i] = features_[i].has_column() ? rounded(weight * unit, digits)
                                               : std::clamp(std::round(weight * unit), -99.0, 99.0);
        return weights[i] / unit;
      });
      // A checklist that is right costs likelihood, as it is less sure of itself, but no fidelity.
      if (top == 1 && digits == 1 && only_points && regression_.separates_as_well(trial))
        return result_of(weights, trial.intercepts, unit);
      if (best && trial.excess >= least_excess) continue;
      least_excess = trial.excess;
      best = result_of(weights, trial.intercepts, unit);
      if (least_excess <= allowed) return *best;
    }
  }
  return *best;
}

ScoreEditor::Result ScoreEditor::in_own_units() {
  const Regression::Rounded fit = regression_.round([](std::size_t, double weight) { return rounded(weight, 2); });
  return result_of(fit.weights, fit.intercepts, 1);
}

}  // namespace rulegen
