#include "scores/feature_search.hpp"

#include <algorithm>

#include "scores/sums.hpp"
#include "work.hpp"

namespace rulegen {
namespace {

/// A feature must be other than 0 on so many examples.
constexpr double least_examples = 12;
/// The share of a feature's variance that the present ones must leave unexplained.
constexpr double least_novelty = 0.01;
/// The share of its gain that a feature loses for each digit of its knot, and of its threshold.
constexpr double knot_digit_price = 0.03;
constexpr double cut_digit_price = 0.005;

/// Sums over examples, where b is the base feature, x the column, h the curvature and r the residual.
struct Moments {
  double count = 0, r = 0, rx = 0, h = 0, hb = 0, hx = 0, hxx = 0;

  void operator+=(const Moments& more) {
    count += more.count, r += more.r, rx += more.rx, h += more.h, hb += more.hb, hx += more.hx, hxx += more.hxx;
  }
};

/// The moments of each bin, and its sums of the basis: plain, and then times x.
class Bins {
 public:
  void reset(std::size_t bins, std::size_t width) {
    width_ = width;
    moments.assign(bins, {});
    sums_.assign(2 * bins * width, 0);
  }

  float* sums(std::size_t bin) { return sums_.data() + 2 * bin * width_; }

  void add(std::size_t to, std::size_t from) {
    moments[to] += moments[from];
    float* __restrict target = sums(to);
    const float* __restrict source = sums(from);
    for (std::size_t i = 0; i < 2 * width_; ++i) target[i] += source[i];
  }

  void clear(std::size_t bin) {
    moments[bin] = {};
    std::fill_n(sums(bin), 2 * width_, 0.0F);
  }

  std::vector<Moments> moments;

 private:
  std::size_t width_ = 0;
  std::vector<float> sums_;
};

/// The squared length of `one + factor * other`, whose width is a multiple of 8.
float squared_length(const float* one, const float* other, float factor, std::size_t width) {
  std::array<float, 8> lanes{};
  for (std::size_t block = 0; block < width; block += 8) {
#pragma omp simd
    for (std::size_t i = 0; i < 8; ++i) {
      const float sum = one[block + i] + factor * other[block + i];
      lanes[i] += sum * sum;
    }
  }
  return ((lanes[0] + lanes[4]) + (lanes[1] + lanes[5])) + ((lanes[2] + lanes[6]) + (lanes[3] + lanes[7]));
}

class FeatureSearch {
 public:
  FeatureSearch(Evaluator& evaluator, const Examples& examples, const Curvature& curvature, const Feature& base)
      : evaluator_(evaluator),
        attributes_(evaluator.attributes()),
        examples_(examples),
        curvature_(curvature),
        base_(base),
        base_values_(examples.rows.size()) {
    feature_values(evaluator.problem(), base, examples.rows, base_values_.data());
    const auto offset = static_cast<float>(feature_offset(evaluator.problem(), base));
    for (std::uint32_t i = 0; i < base_values_.size(); ++i) {
      if ((base_values_[i] += offset) != 0) active_.push_back(i);
      all_curvature_ += curvature.curvatures[i];
    }
    cells_.resize(active_.size());
  }

  void search(std::uint32_t column) {
    column_ = column;
    const Binning& binning = attributes_.columns()[column];
    with_values_ = binning.numeric() && !base_.has_column() && evaluator_.problem().limits().scores != ScoreUse::points;
    missing_ = binning.missing_bin();
    fill_bins();
    if (binning.has_missing) consider_premise(missing_, missing_, 0, attributes_.literal(column, 0, true, false));
    if (!binning.numeric()) return search_categories();
    sweep(false);
    sweep(true);
  }

  FeatureProposal best;

 private:
  std::size_t total() const { return missing_ + 1; }
  std::size_t spare() const { return missing_ + 2; }

  void fill_bins() {
    const BitRows& rows = evaluator_.rows();
    const std::size_t width = curvature_.width;
    bins_.reset(missing_ + 3, width);
    for (std::size_t k = 0; k < active_.size(); ++k) {
      const std::uint32_t row = examples_.rows[active_[k]];
      cells_[k] = {rows.bins(row)[column_], with_values_ ? rows.values(column_)[row] : 0};
    }
    for (std::size_t k = 0; k < active_.size(); ++k) {
      const std::uint32_t i = active_[k];
      const auto [bin, x] = cells_[k];
      const float b = base_values_[i], r = b * curvature_.residuals[i], hb = b * curvature_.curvatures[i];
      bins_.moments[bin] += {1, r, r * x, hb * b, hb, double{hb} * x, double{hb} * x * x};
      float* __restrict sums = bins_.sums(bin);
      const float* __restrict basis = curvature_.basis.data() + i * width;
      const float factor = x;
      for (std::size_t block = 0; block < width; block += 8) {
#pragma omp simd
        for (std::size_t j = 0; j < 8; ++j) {
          sums[block + j] += b * basis[block + j];
          sums[width + block + j] += factor * basis[block + j];
        }
      }
    }
    evaluator_.spend(work::feature_search(active_.size(), missing_, width));
  }

  /// From a feature's sums of r, h and h times itself, and the part of the last that the present features explain.
  double gain_of(double count, double r, double h, double hh, double explained) const {
    const double novel = hh - explained;
    if (count < least_examples || !(novel > least_novelty * (hh - h * h / all_curvature_) + 1e-4 * hh)) return 0;
    return r * r / novel / 2;
  }

  /// The rows of bin `one`, and `sign` times those of bin `other`.
  void consider_premise(std::size_t one, std::size_t other, float sign, Literal literal, int digits = 0) {
    const Moments &a = bins_.moments[one], &b = bins_.moments[other];
    const double explained = squared_length(bins_.sums(one), bins_.sums(other), sign, curvature_.width);
    const double count = a.count + sign * b.count;
    if (static_cast<double>(active_.size()) - count < least_examples) return;
    const double gain = gain_of(count, a.r + sign * b.r, a.hb + sign * b.hb, a.h + sign * b.h, explained) *
                        (1 - cut_digit_price * digits);
    if (gain <= best.gain) return;
    best = {base_, gain};
    best.feature.condition.literals.push_back(literal);
    std::sort(best.feature.condition.literals.begin(), best.feature.condition.literals.end());
  }

  /// The column's distance from the knot, on the rows of one bin.
  void consider_values(std::size_t bin, Feature::Shape shape, double knot, int digits) {
    const Moments& m = bins_.moments[bin];
    const bool plain = shape == Feature::Shape::value && base_.condition.literals.empty();
    const double k = plain ? 0 : knot - attributes_.columns()[column_].typical;
    const float* sums = bins_.sums(bin);
    const double explained = squared_length(sums + curvature_.width, sums, static_cast<float>(-k), curvature_.width);
    const double gain =
        gain_of(m.count, m.rx - k * m.r, m.hx - k * m.h, m.hxx - 2 * k * m.hx + k * k * m.h, explained) *
        (1 - knot_digit_price * digits);
    if (gain > best.gain) best = {{base_.condition, shape, column_, knot}, gain};
  }

  /// Gathers the bins from the lowest up, or from the highest down, and judges each cut on the way.
  void sweep(bool downwards) {
    const Binning& binning = attributes_.columns()[column_];
    const std::size_t tests = attributes_.tests(column_);
    bins_.clear(total());
    for (std::size_t passed = 1; passed <= tests; ++passed) {
      const std::size_t test = downwards ? tests + 1 - passed : passed;
      const std::size_t bin = downwards ? test : test - 1;
      if (bins_.moments[bin].count == 0) continue;
      bins_.add(total(), bin);
      const int digits = attributes_.digits(column_, test);
      consider_premise(total(), missing_, 0, attributes_.literal(column_, test, downwards, downwards), digits);
      if (binning.has_missing)
        consider_premise(total(), missing_, 1, attributes_.literal(column_, test, !downwards, downwards), digits);
      // With one cut, a column has two values, and points say the same more plainly.
      if (!with_values_ || tests == 1) continue;
      const double knot = binning.cuts[test - 1];
      const bool missing_beyond = binning.has_missing && (binning.typical > knot) == downwards;
      consider_values(missing_beyond ? with_missing() : total(),
                      downwards ? Feature::Shape::above : Feature::Shape::below, knot, digits + 1);
    }
    if (!with_values_ || !downwards || tests == 1) return;
    bins_.add(total(), 0);
    consider_values(with_missing(), Feature::Shape::value, 0, 0);
  }

  std::size_t with_missing() {
    bins_.clear(spare());
    bins_.add(spare(), total());
    bins_.add(spare(), missing_);
    return spare();
  }

  void search_categories() {
    const auto& known = base_.condition.literals;
    if (std::ranges::any_of(known, [&](Literal literal) { return attributes_.is_on(literal, column_); })) return;
    for (std::size_t bin = 0; bin <= missing_; ++bin) bins_.add(total(), bin);
    for (std::size_t test = 1; test <= attributes_.tests(column_); ++test) {
      const Literal literal = attributes_.literal(column_, test, false, false);
      consider_premise(test - 1, missing_, 0, literal);
      // Without a base, that a row is not of a category says no more than that it is.
      if (base_.size() > 0 && !attributes_.two_valued(column_)) consider_premise(total(), test - 1, -1, literal ^ 1, 1);
    }
  }

  Evaluator& evaluator_;
  const Attributes& attributes_;
  const Examples& examples_;
  const Curvature& curvature_;
  const Feature& base_;
  std::vector<float> base_values_;
  std::vector<std::uint32_t> active_;  ///< The examples on which the base is not 0.
  double all_curvature_ = 0;

  // Of the column being searched. Two more bins follow that of the missing cells, for running sums.
  std::uint32_t column_ = 0;
  bool with_values_ = false;
  std::size_t missing_ = 0;
  std::vector<std::pair<Bin, float>> cells_;
  Bins bins_;
};

}  // namespace

FeatureProposal propose_feature(Evaluator& evaluator, const Examples& examples, const Curvature& curvature,
                                const Feature& base, std::span<const std::uint32_t> columns) {
  FeatureSearch search(evaluator, examples, curvature, base);
  for (const std::uint32_t column : columns) search.search(column);
  return search.best;
}

}  // namespace rulegen
