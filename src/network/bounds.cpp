#include "bounds.hpp"

#include <algorithm>
#include <map>

#include "kernels.hpp"

namespace rulegen::importer {
namespace {

/// For an operation that is monotone in each operand. A corner such as 0 times infinity adds nothing to the others.
Interval at_corners(Op op, Interval a, Interval b) {
  Interval result{infinity, -infinity};
  for (const double x : {a.low, a.high}) {
    for (const double y : {b.low, b.high}) {
      const double corner = fold_op(op, {x, y, 0});
      result = {std::fmin(result.low, corner), std::fmax(result.high, corner)};
    }
  }
  return result.low <= result.high ? result : Interval{};
}

Interval of_quotient(Interval a, Interval b) {
  if (b.low == b.high) return at_corners(Op::divide, a, b);
  // In a classifier, one positive amount over another is a share of a total.
  return a.low >= 0 && b.low >= 0 ? Interval{0, 1} : Interval{};
}

/// A NaN among the values does not count, since a row that gets one is refused.
Interval of_lookup(const NumberMap& map) {
  Interval result{map.otherwise(), map.otherwise()};
  for (const auto& [key, value] : map.cases()) result = {std::fmin(result.low, value), std::fmax(result.high, value)};
  return result;
}

/// Sets the bounds of the results, if `step` is a Forest that sums its votes.
template <class Real>
void bound_forest(const Step& step, std::vector<Interval>& known) {
  const auto* forest = std::get_if<ForestStep<Real>>(&step.action);
  if (forest == nullptr || (*forest)->combination != Combination::sum) return;
  for (const Variable result : step.results) known[result] = {0, 0};
  for (const auto& tree : (*forest)->trees) {
    for (std::size_t i = 0; i < tree.targets; ++i) {
      const auto votes = std::span((*forest)->votes).subspan(tree.first_vote + i * tree.leaves, tree.leaves);
      Interval& sum = known[step.results[tree.first_target + i]];
      sum = {sum.low + std::ranges::min(votes), sum.high + std::ranges::max(votes)};
    }
  }
}

}  // namespace

Bounds::Bounds(const Builder& builder) : known_(builder.variable_count()) {
  std::map<const NumberMap*, Interval> of_maps;  // Many columns may share one large map.
  for (const Step& step : builder.steps()) {
    Interval& result = known_[step.results[0]];
    if (const auto* op = std::get_if<Op>(&step.action)) result = of_op(*op, step);
    if (const auto* op = std::get_if<LineOp>(&step.action)) {
      const double most = *op == LineOp::softmax ? 1 : static_cast<double>(step.operands.size() - 1);
      for (const Variable variable : step.results) known_[variable] = {0, most};
    }
    bound_forest<float>(step, known_);
    bound_forest<double>(step, known_);
    if (std::holds_alternative<Convert>(step.action)) result = of(step.operands[0]);
    if (const auto* test = std::get_if<Indicator>(&step.action)) {
      result = {std::fmin(test->off, test->on), std::fmax(test->off, test->on)};
    }
    if (const auto* map = std::get_if<Lookup>(&step.action)) {
      const auto [entry, is_new] = of_maps.try_emplace(map->get());
      if (is_new) entry->second = of_lookup(**map);
      result = entry->second;
    }
  }
}

Interval Bounds::of_op(Op op, const Step& step) const {
  const Interval a = of(step.operands.front());
  const Interval b = of(step.operands[step.operands.size() > 1 ? 1 : 0]);
  const Interval c = of(step.operands.back());
  // clang-format off
  switch (op) {
    case Op::is_nan:
    case Op::equal:
    case Op::greater:
    case Op::greater_equal:
    case Op::sigmoid: return {0, 1};
    case Op::sin:
    case Op::cos: return {-1, 1};
    case Op::remainder:
    case Op::power: return {};
    case Op::absolute: return {0, std::max(-a.low, a.high)};
    case Op::sqrt:
    case Op::log: return at_corners(op, {std::max(a.low, 0.0), a.high}, b);
    case Op::divide: return of_quotient(a, b);
    case Op::select: return {std::fmin(b.low, c.low), std::fmax(b.high, c.high)};
    default: return at_corners(op, a, b);
  }
  // clang-format on
}

}  // namespace rulegen::importer
