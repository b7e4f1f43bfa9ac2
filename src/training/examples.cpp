#include "examples.hpp"

#include <algorithm>
#include <cmath>

#include "rulegen/core/parallel.hpp"

namespace rulegen::training {

Examples::Examples(const Encoding& encoding, const TrainingData& data, const NumberScale& scale)
    : encoding_(encoding),
      labels_(data.labels),
      label_numbers_(data.numbers.size()),
      numbers_(data.table.rows * encoding.numbers.size()),
      values_(data.table.rows * encoding.categories.size()) {
  std::ranges::transform(data.numbers, label_numbers_.begin(), [&](double number) { return scale.target(number); });
  const std::span weights = data.weights;
  double mean = 0;
  for (const double weight : weights) mean += weight / static_cast<double>(weights.size());
  weights_.reserve(weights.size());
  for (const double weight : weights) weights_.push_back(static_cast<float>(weight / mean));
  constexpr std::size_t block = 512;
  parallel_for((data.table.rows + block - 1) / block,
               [&](std::size_t i) { encode(i * block, std::min(data.table.rows, (i + 1) * block)); });
}

double Examples::total_weight(std::span<const RowIndex> rows) const {
  double total = 0;
  for (const RowIndex row : rows) total += weight(row);
  return total;
}

void Examples::encode(std::size_t begin, std::size_t end) {
  const std::size_t numbers = encoding_.numbers.size();
  for (std::size_t i = 0; i < numbers; ++i) {
    const NumberInput& number = encoding_.numbers[i];
    for (std::size_t row = begin; row < end; ++row)
      numbers_[row * numbers + i] = encoding_.input(number, number.column->numbers[row]);
  }
  const std::size_t categories = encoding_.categories.size();
  for (std::size_t i = 0; i < categories; ++i) {
    const CategoryInputs& inputs = encoding_.categories[i];
    for (std::size_t row = begin; row < end; ++row)
      values_[row * categories + i] = inputs.value_of[inputs.column->codes[row] + 1];
  }
}

void Examples::fetch(RowIndex row, float* dense, std::int32_t* values) const {
  const std::size_t numbers = encoding_.numbers.size();
  float* flag = std::copy_n(numbers_.data() + row * numbers, numbers, dense);
  for (const std::size_t i : encoding_.flagged) {
    const bool missing = std::isnan(dense[i]);
    *flag++ = missing ? 1 : 0;
    dense[i] = missing ? 0 : dense[i];
  }
  const std::size_t categories = encoding_.categories.size();
  std::copy_n(values_.data() + row * categories, categories, values);
}

}  // namespace rulegen::training
