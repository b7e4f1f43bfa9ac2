#include "encoding.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "rulegen/core/error.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/data/thresholds.hpp"

namespace rulegen::training {
namespace {

/// Up to a few thousand of the values that `wanted` accepts, which is plenty for a median.
template <class Wanted>
std::vector<double> some_values(const Column& column, Wanted wanted) {
  constexpr std::size_t enough = 8192;
  std::vector<double> values;
  Random random(0);
  std::size_t seen = 0;
  for (const double value : column.numbers) {
    if (!wanted(value)) continue;
    if (++seen <= enough) {
      values.push_back(value);
    } else if (const std::size_t place = random.below(seen); place < enough) {
      values[place] = value;
    }
  }
  return values;
}

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

void fit_scaling(NumberInput& number) {
  constexpr double spread_in_deviations = 3;  // Two standard deviations of a normal column.
  const std::vector<double> values = some_values(*number.column, [](double value) { return !std::isnan(value); });
  if (values.empty()) return;
  number.centre = median_of(values);

  // Values at the centre are left out, or a column of mostly zeros would have no spread.
  const auto deviation = [&](double value) { return std::abs(value - number.centre); };
  std::vector<double> deviations = some_values(*number.column, [&](double value) { return deviation(value) > 0; });
  if (deviations.empty()) return;
  std::ranges::transform(deviations, deviations.begin(), deviation);
  number.spread = std::min(spread_in_deviations * median_of(deviations), std::numeric_limits<double>::max());

  // Towards a mean square of 1, but neither blowing up a rare flag nor shrinking the bulk for a few outliers.
  double squares = 0;
  for (const double value : values) squares += std::pow(number.scaled(value), 2);
  number.gain = static_cast<float>(1 / std::clamp(std::sqrt(squares / values.size()), 0.15, 1.0));
}

/// Attributes exist for every category. Otherwise only what occurs gets an input, since nothing else can be learnt.
CategoryInputs category_inputs(const Column& column, NetworkInputs mode, std::size_t first) {
  std::vector<bool> used(column.categories.size() + 1, mode == NetworkInputs::attributes);
  for (const std::int32_t code : column.codes) used[code + 1] = true;
  if (mode != NetworkInputs::scaled) used[0] = false;

  CategoryInputs inputs{&column, first, {}, std::vector(used.size(), CategoryInputs::none)};
  for (std::size_t slot = 0; slot < used.size(); ++slot) {
    if (!used[slot]) continue;
    inputs.value_of[slot] = static_cast<std::int32_t>(inputs.values.size());
    inputs.values.push_back(slot == 0 ? "" : column.categories[slot - 1]);
  }
  return inputs;
}

bool has_missing_numbers(const Column& column) {
  return std::ranges::any_of(column.numbers, [](double value) { return std::isnan(value); });
}

}  // namespace

float NumberInput::scaled(double value) const {
  const auto u = static_cast<float>(std::clamp<double>((value - centre) / spread, -farthest, farthest));
  return gain * (std::abs(u) > 1 ? std::copysign(1 + std::log(std::abs(u)), u) : u);
}

Encoding::Encoding(const Table& table, NetworkInputs inputs, bool by_name) : mode(inputs) {
  for (const Column& column : table.columns) {
    if (column.left_out.empty()) columns.push_back(&column);
  }
  std::vector<const Column*> ordered = columns;
  if (by_name) std::ranges::stable_sort(ordered, {}, &Column::name);
  for (const Column* column : ordered) {
    if (!column->numeric()) continue;
    if (mode == NetworkInputs::scaled && has_missing_numbers(*column)) flagged.push_back(numbers.size());
    numbers.push_back({column});
  }
  parallel_for(numbers.size(), [&](std::size_t i) {
    if (mode == NetworkInputs::scaled) fit_scaling(numbers[i]);
    if (mode == NetworkInputs::attributes) numbers[i].centre = mean_cut(*numbers[i].column);
  });
  size = dense();
  for (const Column* column : ordered) {
    if (column->numeric()) continue;
    categories.push_back(category_inputs(*column, mode, size));
    size += categories.back().values.size();
  }
  if (size == 0 || table.rows == 0) throw InputError("{}: there is no column or no row to train on", table.source);
}

float Encoding::input(const NumberInput& number, double value) const {
  if (mode == NetworkInputs::scaled) return number.scaled(value);
  if (mode == NetworkInputs::attributes) return value >= number.centre ? 1 : -1;
  return std::isnan(value) ? 0 : static_cast<float>(value);
}

std::vector<std::size_t> Encoding::table_order() const {
  std::vector<std::pair<bool, const Column*>> places;  // For each input: whether it is a flag, and its column.
  places.reserve(size);
  for (const NumberInput& number : numbers) places.emplace_back(false, number.column);
  for (const std::size_t number : flagged) places.emplace_back(true, numbers[number].column);
  for (const CategoryInputs& inputs : categories)
    places.insert(places.end(), inputs.values.size(), {false, inputs.column});
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t input) { return places[input]; });
  return order;
}

}  // namespace rulegen::training
