#include "label.hpp"

#include <algorithm>

#include "rulegen/data/limits.hpp"
#include "unary_function.hpp"

namespace rulegen::importer {
namespace {

/// `cell`, its first variable operand, that one's, and so on while the steps are elementwise. Any variable that alone
/// determines `cell` is among them.
std::vector<Cell> sources_of(const Builder& builder, Cell cell) {
  constexpr std::size_t most = 32;
  std::vector<Cell> sources{cell};
  while (sources.size() < most && is_elementwise(builder.step_that_makes(sources.back()))) {
    sources.push_back(*std::ranges::find(builder.step_that_makes(sources.back()).operands, false, &Cell::constant));
  }
  return sources;
}

bool is_whole(const Builder& builder, Cell cell) {
  if (const auto* op = builder.made_by<LineOp>(cell)) return *op != LineOp::softmax;
  constexpr std::array whole{Op::floor, Op::truncate, Op::round, Op::equal, Op::greater, Op::greater_equal};
  const auto* op = builder.made_by<Op>(cell);
  return op != nullptr && std::ranges::count(whole, *op) > 0;
}

}  // namespace

std::optional<Label> trace_label(Builder& builder, const Bounds& bounds, Cell cell) {
  std::vector<Cell> sources = sources_of(builder, cell);
  std::ranges::reverse(sources);
  for (const Cell choice : sources) {
    const Interval range = bounds.of(choice);
    const double outcomes = range.high - range.low + 1;
    if (!is_whole(builder, choice) || !(outcomes >= 2 && outcomes <= table_limits::classes)) continue;
    const auto function = UnaryFunction::between(builder, choice, cell);
    if (!function) continue;
    Label label{choice, range.low, std::vector<double>(static_cast<std::size_t>(outcomes))};
    builder.charge(label.values.size() * function->size());
    for (std::size_t i = 0; i < label.values.size(); ++i) {
      label.values[i] = (*function)(range.low + static_cast<double>(i));
    }
    return label;
  }
  return std::nullopt;
}

int direction(Builder& builder, const Bounds& bounds, Cell from, Cell to) {
  constexpr double far = 1e30;
  const auto function = UnaryFunction::between(builder, from, to);
  if (!function) return 0;
  const double bottom = (*function)(std::max(bounds.of(from).low, -far));
  const double top = (*function)(std::min(bounds.of(from).high, far));
  return top > bottom ? 1 : top < bottom ? -1 : 0;
}

int joint_direction(Builder& builder, const Bounds& bounds, Cell choice, Cell score) {
  for (const Cell source : sources_of(builder, choice)) {
    const int product = direction(builder, bounds, source, choice) * direction(builder, bounds, source, score);
    if (product != 0) return product;
  }
  return 0;
}

}  // namespace rulegen::importer
