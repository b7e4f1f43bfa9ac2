#include "pruning.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen::training {
namespace {

/// What a column of noise adds to the log-likelihood of the training rows, at most, and on average over several.
constexpr double chance_gain = 10;
constexpr double mean_chance_gain = 3;
constexpr std::size_t rows_of_a_class = 2048;

/// The first layer's sums on some rows of each class, from which a column can be taken out.
class FirstSums {
 public:
  FirstSums(const DenseLayers& network, const Examples& examples, std::span<const ClassId> labels)
      : network_(network), encoding_(examples.encoding()), units_(network.layers[0].units()) {
    std::vector<std::size_t> counts(std::ranges::max(labels) + 1), passed(counts.size());
    for (const ClassId label : labels) ++counts[label];
    const std::size_t most = std::max<std::size_t>(64, 2 * rows_of_a_class / counts.size());
    for (RowIndex row = 0; row < labels.size(); ++row) {
      const std::size_t stride = 1 + counts[labels[row]] / most;
      if (passed[labels[row]]++ % stride != 0) continue;
      labels_.push_back(labels[row]);
      weights_.push_back(static_cast<double>(stride) * examples.weight(row));
      dense_.resize(dense_.size() + encoding_.dense());
      values_.resize(values_.size() + encoding_.categories.size());
      examples.fetch(row, dense_.data() + dense_.size() - encoding_.dense(),
                     values_.data() + values_.size() - encoding_.categories.size());
    }
    for (std::size_t row = 0; row < labels_.size(); ++row)
      sums.insert(sums.end(), network.layers[0].biases.begin(), network.layers[0].biases.end());
    for (std::size_t column = 0; column < columns(); ++column) {
      for (std::size_t row = 0; row < labels_.size(); ++row) add_column(column, row, 1, &sums[row * units_]);
    }
  }

  /// The numbers, then the categories.
  std::size_t columns() const { return encoding_.numbers.size() + encoding_.categories.size(); }

  std::vector<std::size_t> inputs_of(std::size_t column) const {
    if (column >= encoding_.numbers.size()) {
      const CategoryInputs& category = encoding_.categories[column - encoding_.numbers.size()];
      std::vector<std::size_t> inputs(category.values.size());
      std::iota(inputs.begin(), inputs.end(), category.first);
      return inputs;
    }
    const auto flag = std::ranges::find(encoding_.flagged, column);
    if (flag == encoding_.flagged.end()) return {column};
    return {column, encoding_.numbers.size() + static_cast<std::size_t>(flag - encoding_.flagged.begin())};
  }

  std::vector<float> mean_part(std::size_t column) const {
    const double all = std::reduce(weights_.begin(), weights_.end());
    std::vector<float> mean(units_);
    for (std::size_t row = 0; row < labels_.size(); ++row)
      add_column(column, row, static_cast<float>(weights_[row] / all), mean.data());
    return mean;
  }

  /// `sums`, with the column's mean part in place of each row's own.
  std::vector<float> without(std::size_t column) const {
    const std::vector<float> mean = mean_part(column);
    std::vector<float> changed = sums;
    for (std::size_t row = 0; row < labels_.size(); ++row) {
      add_column(column, row, -1, &changed[row * units_]);
      add_scaled(mean, 1, &changed[row * units_]);
    }
    return changed;
  }

  /// The negative log-likelihood of all the table's rows.
  double loss(std::vector<float> layer_sums) const {
    for (const DenseLayer& layer : std::span(network_.layers).subspan(1)) {
      activate(network_.activation, layer_sums);
      std::vector<float> next(labels_.size() * layer.units());
      multiply({{layer_sums.data(), layer.inputs(), 1},
                layer.weights.data(),
                labels_.size(),
                layer.inputs(),
                layer.units(),
                layer.biases.data()},
               next.data());
      layer_sums.swap(next);
    }
    const std::size_t classes = network_.layers.back().units();
    double total = 0;
    for (std::size_t row = 0; row < labels_.size(); ++row) {
      const auto own = std::span(layer_sums).subspan(row * classes, classes);
      const float highest = std::ranges::max(own);
      double sum = 0;
      for (const float value : own) sum += std::exp(value - highest);
      total += weights_[row] * (std::log(sum) + highest - own[labels_[row]]);
    }
    return total;
  }

  std::vector<float> sums;

 private:
  void add_input(std::size_t input, float factor, float* to) const {
    add_scaled(std::span(network_.layers[0].weights).subspan(input * units_, units_), factor, to);
  }

  void add_column(std::size_t column, std::size_t row, float factor, float* to) const {
    if (column < encoding_.numbers.size()) {
      for (const std::size_t input : inputs_of(column))
        add_input(input, factor * dense_[row * encoding_.dense() + input], to);
      return;
    }
    const std::size_t category = column - encoding_.numbers.size();
    const std::int32_t value = values_[row * encoding_.categories.size() + category];
    if (value != CategoryInputs::none) add_input(encoding_.categories[category].first + value, factor, to);
  }

  const DenseLayers& network_;
  const Encoding& encoding_;
  std::size_t units_;
  std::vector<ClassId> labels_;
  std::vector<double> weights_;
  std::vector<float> dense_;
  std::vector<std::int32_t> values_;
};

}  // namespace

void ignore_idle_columns(DenseLayers& network, const Examples& examples, std::span<const ClassId> labels) {
  FirstSums first(network, examples, labels);
  const double whole = first.loss(first.sums);
  std::vector<std::pair<double, std::size_t>> gains(first.columns());
  parallel_for(gains.size(), [&](std::size_t column) {
    gains[column] = {first.loss(first.without(column)) - whole, column};
  });
  std::ranges::sort(gains);

  // Columns that say the same each seem idle alone, so each goes only if the loss stays low without all that have gone.
  DenseLayer& layer = network.layers[0];
  double loss = whole;
  std::size_t gone = 0;
  for (const auto& [gain, column] : std::span(gains).first(gains.size() - 1)) {
    if (gain > chance_gain) break;
    std::vector<float> sums = first.without(column);
    const double next = first.loss(sums);
    if (next - loss > chance_gain || next - whole > chance_gain + mean_chance_gain * static_cast<double>(gone))
      continue;
    add_scaled(first.mean_part(column), 1, layer.biases.data());
    for (const std::size_t input : first.inputs_of(column))
      std::fill_n(&layer.weights[input * layer.units()], layer.units(), 0.0F);
    first.sums = std::move(sums);
    loss = next;
    ++gone;
  }
}

}  // namespace rulegen::training
