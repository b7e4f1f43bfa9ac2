#include "scores/regression.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <utility>

#include "work.hpp"

namespace rulegen {
namespace {

using Eigen::ArrayXf;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::MatrixXf;
using Eigen::VectorXd;
using Eigen::VectorXf;

/// On features of variance 1 and weights of mean 1. It only keeps the weights finite where a score is exactly right.
constexpr double ridge = 2e-3;

ArrayXf as_array(std::span<const float> values) { return Eigen::Map<const ArrayXf>(values.data(), std::ssize(values)); }

}  // namespace

/// The first columns are the intercepts'. The others are centred and scaled, since the sums are in single precision.
struct Regression::State {
  bool logistic;
  Index intercepts;
  ArrayXf targets, weights;
  MatrixXf columns;
  std::vector<double> means, scales;
  VectorXd beta;
  std::uint64_t work = 0;

  // The quadratic model of the loss around `beta`.
  bool linearised = false;
  double loss = 0;
  ArrayXf curvatures, residuals;
  MatrixXd hessian;
  VectorXd gradient;
  Eigen::LLT<MatrixXd> factor;
  /// The order and the factor that rounding goes by. Empty when stale.
  std::vector<Index> order;
  MatrixXd upper;

  ArrayXf sums_at(const VectorXd& at) {
    work += work::features_pass(columns.rows(), columns.cols());
    return (columns * at.cast<float>()).array();
  }

  double loss_of(const ArrayXf& sums, const VectorXd& at) const {
    const double penalty = ridge / 2 * at.squaredNorm();
    if (!logistic) return (weights * (targets - sums).square()).sum() / 2 + penalty;
    const ArrayXf margins = (2 * targets - 1) * sums;
    return (weights * ((-margins).max(0) + (1 + (-margins.abs().min(40)).exp()).log())).sum() + penalty;
  }

  void linearise() {
    if (std::exchange(linearised, true)) return;
    const ArrayXf sums = sums_at(beta);
    loss = loss_of(sums, beta);
    residuals = targets - sums;
    curvatures = weights;
    if (logistic) {
      const ArrayXf chances = 1 / (1 + (-sums.max(-20).min(20)).exp());
      residuals = targets - chances;
      // A row far on the wrong side has almost no curvature, and would promise more gain than it can give.
      curvatures *= (chances * (1 - chances)).max(residuals.abs() / (2 + sums.abs()));
    }
    residuals *= weights;
    gradient = (columns.transpose() * residuals.matrix()).cast<double>() - ridge * beta;
    if (logistic || hessian.rows() != columns.cols()) fill_hessian();
    factor.compute(hessian);
    order.clear();
  }

  void fill_hessian() {
    const MatrixXf scaled = curvatures.sqrt().matrix().asDiagonal() * columns;
    MatrixXf lower = MatrixXf::Zero(columns.cols(), columns.cols());
    lower.selfadjointView<Eigen::Lower>().rankUpdate(scaled.transpose());
    hessian = MatrixXf(lower.selfadjointView<Eigen::Lower>()).cast<double>();
    // The share covers the rounding errors of the sums, so that the factor exists even for equal columns.
    hessian.diagonal() = hessian.diagonal().array() * (1 + 1e-5) + ridge;
    work += work::feature_pairs(columns.rows(), columns.cols());
  }

  /// For least squares the Hessian does not depend on the weights, so a new column only adds its own products.
  void extend_hessian() {
    const Index last = hessian.rows();
    const VectorXd products = (columns.transpose() * (columns.col(last).array() * weights).matrix()).cast<double>();
    hessian.conservativeResize(last + 1, last + 1);
    hessian.col(last) = products;
    hessian.row(last) = products.transpose();
    hessian(last, last) = products[last] * (1 + 1e-5) + ridge;
    work += work::features_pass(columns.rows(), columns.cols());
  }

  MatrixXd inverse_factor() const { return factor.matrixL().solve(MatrixXd::Identity(columns.cols(), columns.cols())); }
};

Regression::Regression(const Examples& examples, std::span<const double> intercepts)
    : state_(new State{examples.logistic, std::ssize(intercepts), as_array(examples.targets),
                       as_array(examples.weights)}) {
  State& state = *state_;
  state.weights /= state.weights.mean();
  state.columns = MatrixXf::Zero(state.targets.size(), state.intercepts);
  for (Index row = 0; row < state.columns.rows(); ++row) state.columns(row, examples.intercept_of[row]) = 1;
  state.beta = Eigen::Map<const VectorXd>(intercepts.data(), state.intercepts);
}

Regression::~Regression() = default;

std::size_t Regression::features() const { return state_->means.size(); }

void Regression::add(std::span<const float> values, double weight) {
  State& state = *state_;
  ArrayXf column = as_array(values);
  const float mean = (column * state.weights).mean();
  column -= mean;
  const float spread = std::sqrt((column.square() * state.weights).mean());
  const float scale = spread > 0 ? spread : 1;
  const Index last = state.columns.cols();
  state.columns.conservativeResize(Eigen::NoChange, last + 1);
  state.columns.col(last) = column / scale;
  state.beta.conservativeResize(last + 1);
  state.beta[last] = weight * scale;
  state.beta.head(state.intercepts).array() += weight * mean;
  state.means.push_back(mean);
  state.scales.push_back(scale);
  if (!state.logistic && state.hessian.rows() == last) state.extend_hessian();
  state.linearised = false;
  state.work += work::features_pass(column.size(), 8);
}

void Regression::remove(std::size_t feature) {
  State& state = *state_;
  state.linearise();
  const Index gone = state.intercepts + static_cast<Index>(feature);
  const Index count = state.columns.cols();
  const VectorXd direction = state.factor.solve(VectorXd::Unit(count, gone));
  state.beta -= direction * (state.beta[gone] / direction[gone]);
  for (Index i = gone; i + 1 < count; ++i) {
    state.columns.col(i) = state.columns.col(i + 1);
    state.beta[i] = state.beta[i + 1];
  }
  state.columns.conservativeResize(Eigen::NoChange, count - 1);
  state.beta.conservativeResize(count - 1);
  state.means.erase(state.means.begin() + static_cast<Index>(feature));
  state.scales.erase(state.scales.begin() + static_cast<Index>(feature));
  std::vector<Index> kept(count);
  std::iota(kept.begin(), kept.end(), 0);
  kept.erase(kept.begin() + gone);
  state.hessian = MatrixXd(state.hessian(kept, kept));
  state.linearised = false;
}

void Regression::step() {
  State& state = *state_;
  state.linearise();
  VectorXd change = state.factor.solve(state.gradient);
  if (!state.logistic && change.allFinite() && change.dot(state.gradient) > 1e-6 * state.loss) {
    state.beta += change;
    state.linearised = false;
    return;
  }
  // Nothing to gain is not worth another quadratic model.
  if (!(change.dot(state.gradient) > 1e-4 * state.loss)) return;
  for (int halvings = 0; halvings < 4; ++halvings, change /= 3) {
    const VectorXd next = state.beta + change;
    if (!(state.loss_of(state.sums_at(next), next) < state.loss)) continue;
    state.beta = next;
    state.linearised = false;
    return;
  }
}

double Regression::loss() const {
  state_->linearise();
  return state_->loss;
}

double Regression::weight(std::size_t feature) const {
  return state_->beta[state_->intercepts + static_cast<Index>(feature)] / state_->scales[feature];
}

std::vector<double> Regression::saliences() {
  State& state = *state_;
  state.linearise();
  const VectorXd variances = state.inverse_factor().colwise().squaredNorm();
  std::vector<double> rises;
  for (Index i = state.intercepts; i < state.beta.size(); ++i)
    rises.push_back(state.beta[i] * state.beta[i] / variances[i] / 2);
  return rises;
}

Curvature Regression::curvature() {
  State& state = *state_;
  state.linearise();
  const Index width = (state.columns.cols() + 7) / 8 * 8;
  MatrixXf inverse = MatrixXf::Zero(width, state.columns.cols());
  inverse.topRows(state.columns.cols()) = state.inverse_factor().cast<float>();
  const MatrixXf scaled = state.curvatures.matrix().asDiagonal() * state.columns;
  Curvature result{static_cast<std::size_t>(width), std::vector<float>(width * scaled.rows())};
  Eigen::Map<MatrixXf>(result.basis.data(), width, scaled.rows()).noalias() = inverse * scaled.transpose();
  state.work += work::feature_pairs(scaled.rows(), width);

  const ArrayXf left = state.residuals - state.curvatures * state.sums_at(state.factor.solve(state.gradient));
  result.curvatures.assign(state.curvatures.begin(), state.curvatures.end());
  result.residuals.assign(left.begin(), left.end());
  return result;
}

Regression::Rounded Regression::round(const std::function<double(std::size_t, double)>& nearest) {
  State& state = *state_;
  state.linearise();
  const Index count = state.beta.size();
  if (state.order.empty()) {
    state.order.resize(count);
    std::iota(state.order.begin(), state.order.end(), 0);
    std::ranges::stable_sort(state.order.begin() + state.intercepts, state.order.end(), {},
                             [&](Index i) { return std::abs(state.beta[i]); });
    state.upper = MatrixXd(state.hessian(state.order, state.order)).llt().matrixU();
  }

  Rounded result{std::vector<double>(features()), std::vector<double>(state.intercepts)};
  VectorXd changes = VectorXd::Zero(count);
  double centring = 0;
  for (Index place = count; place-- > 0;) {
    const Index i = state.order[place];
    const double best = state.beta[i] - state.upper.row(place).dot(changes) / state.upper(place, place);
    double chosen = best;
    if (i < state.intercepts) {
      result.intercepts[i] = best - centring;
    } else {
      const auto feature = static_cast<std::size_t>(i - state.intercepts);
      result.weights[feature] = nearest(feature, best / state.scales[feature]);
      chosen = result.weights[feature] * state.scales[feature];
      centring += result.weights[feature] * state.means[feature];
    }
    changes[place] = chosen - state.beta[i];
    result.excess += std::pow(state.upper(place, place) * (chosen - best), 2) / 2;
  }
  state.work += work::features_pass(count, 4 * count + 200);
  return result;
}

bool Regression::separates_as_well(const Rounded& rounded) {
  State& state = *state_;
  VectorXd beta(state.beta.size());
  std::ranges::copy(rounded.intercepts, beta.begin());
  for (std::size_t i = 0; i < features(); ++i) {
    beta[state.intercepts + static_cast<Index>(i)] = rounded.weights[i] * state.scales[i];
    beta.head(state.intercepts).array() += rounded.weights[i] * state.means[i];
  }
  const auto wrong = [&](const VectorXd& at) {
    return ((2 * state.targets - 1) * state.sums_at(at) <= 0).select(state.weights, 0).sum();
  };
  return wrong(beta) <= wrong(state.beta);
}

std::uint64_t Regression::take_work() { return std::exchange(state_->work, 0); }

}  // namespace rulegen
