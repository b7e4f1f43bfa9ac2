#include "backprop.hpp"

#include <algorithm>

#include "kernels.hpp"
#include "tasks.hpp"

namespace rulegen::training {
namespace {

constexpr std::size_t block_rows = 32;
constexpr std::size_t slice_inputs = 32;

}  // namespace

Backprop::Backprop(const Plan& plan, const Examples& examples)
    : plan_(plan),
      examples_(examples),
      encoding_(examples.encoding()),
      base_sums_(plan.layers[0].units),
      dense_(plan.batch * encoding_.dense()),
      values_(plan.batch * encoding_.categories.size()),
      targets_(plan.batch),
      scores_((plan.batch + block_rows - 1) / block_rows),
      gradient_(plan.weight_count()) {
  for (std::size_t layer = 0; layer < plan.layers.size(); ++layer) {
    const LayerPlace& place = plan.layers[layer];
    const std::vector<float> cells(plan.batch * place.units);
    buffers_.push_back({cells, cells, std::vector<float>(layer == 0 ? 0 : place.inputs * place.units)});
    for (std::size_t first = 0; first < dense_inputs(layer); first += slice_inputs)
      slices_.push_back({layer, first, std::min(slice_inputs, dense_inputs(layer) - first)});
  }
}

Score Backprop::evaluate(std::span<const RowIndex> rows, std::span<const float> weights) {
  use(weights);
  Score score;
  for (std::size_t done = 0; done < rows.size(); done += plan_.batch)
    score += pass(rows.subspan(done, std::min(plan_.batch, rows.size() - done)), false);
  return score;
}

Score Backprop::differentiate(std::span<const RowIndex> rows, std::span<const float> weights) {
  use(weights);
  transpose_weights();
  const Score score = pass(rows, true);
  for (std::size_t layer = 0; layer < buffers_.size(); ++layer) {
    const LayerPlace& place = plan_.layers[layer];
    sum_rows(buffers_[layer].errors.data(), rows.size(), place.units, &gradient_[place.biases()]);
  }
  const std::size_t columns = encoding_.categories.size();
  run_tasks(plan_.threaded(), columns + slices_.size(), [&](std::size_t task) {
    task < columns ? category_gradient(task, rows.size()) : dense_gradient(slices_[task - columns], rows.size());
  });
  return score;
}

void Backprop::use(std::span<const float> weights) {
  weights_ = weights.data();
  const LayerPlace& place = plan_.layers[0];
  const float off = encoding_.off();
  const std::size_t idle = off == 0 ? 0 : place.inputs - encoding_.dense();
  multiply({{&off, 0, 0}, weights_ + encoding_.dense() * place.units, 1, idle, place.units, weights_ + place.biases()},
           base_sums_.data());
}

void Backprop::transpose_weights() {
  for (std::size_t layer = 1; layer < buffers_.size(); ++layer) {
    const LayerPlace& place = plan_.layers[layer];
    transpose(weights_ + place.weights, place.inputs, place.units, buffers_[layer].transposed.data());
  }
}

Score Backprop::pass(std::span<const RowIndex> rows, bool backwards) {
  const std::size_t blocks = (rows.size() + block_rows - 1) / block_rows;
  run_tasks(plan_.threaded(), blocks, [&](std::size_t index) {
    const Block block{index * block_rows, std::min(block_rows, rows.size() - index * block_rows)};
    fetch(block, rows);
    scores_[index] = forward(block);
    if (backwards) backward(block);
  });
  Score score;
  for (std::size_t index = 0; index < blocks; ++index) score += scores_[index];
  return score;
}

void Backprop::fetch(Block block, std::span<const RowIndex> rows) {
  for (std::size_t i = block.first; i < block.first + block.count; ++i) {
    examples_.fetch(rows[i], dense_.data() + i * encoding_.dense(), values_.data() + i * encoding_.categories.size());
    targets_[i] = examples_.target(rows[i]);
  }
}

Score Backprop::forward(Block block) {
  std::span<float> sums;
  for (std::size_t layer = 0; layer < buffers_.size(); ++layer) {
    const LayerPlace& place = plan_.layers[layer];
    const std::size_t depth = dense_inputs(layer);
    const Strided rows{inputs(layer) + block.first * depth, depth, 1};
    const float* start = layer == 0 ? base_sums_.data() : weights_ + place.biases();
    sums = std::span(buffers_[layer].outputs).subspan(block.first * place.units, block.count * place.units);
    multiply({rows, weights_ + place.weights, block.count, depth, place.units, start}, sums.data());
    if (layer == 0) add_categories(block);
    if (layer + 1 < buffers_.size()) activate(plan_.activation, sums);
  }
  const auto errors = std::span(buffers_.back().errors).subspan(block.first * plan_.layers.back().units, sums.size());
  const auto targets = std::span(targets_).subspan(block.first, block.count);
  return plan_.output == Output::number ? plan_.scale.score(targets, sums, errors)
                                        : score_outputs(plan_.output, targets, sums, errors);
}

void Backprop::add_categories(Block block) {
  const std::size_t units = plan_.layers[0].units;
  const std::size_t columns = encoding_.categories.size();
  for (std::size_t column = 0; column < columns; ++column) {
    const float* weights = weights_ + encoding_.categories[column].first * units;
    for (std::size_t row = block.first; row < block.first + block.count; ++row) {
      const std::int32_t value = values_[row * columns + column];
      if (value == CategoryInputs::none) continue;
      add_scaled({weights + value * units, units}, 1 - encoding_.off(), &buffers_[0].outputs[row * units]);
    }
  }
}

void Backprop::backward(Block block) {
  for (std::size_t layer = buffers_.size() - 1; layer > 0; --layer) {
    const LayerPlace& place = plan_.layers[layer];
    const Strided errors{&buffers_[layer].errors[block.first * place.units], place.units, 1};
    Buffers& below = buffers_[layer - 1];
    const std::size_t first = block.first * place.inputs;
    multiply({errors, buffers_[layer].transposed.data(), block.count, place.units, place.inputs}, &below.errors[first]);
    scale_by_slope(plan_.activation, &below.outputs[first], {&below.errors[first], block.count * place.inputs});
  }
}

void Backprop::dense_gradient(const Slice& slice, std::size_t rows) {
  const LayerPlace& place = plan_.layers[slice.layer];
  const Strided by_input{inputs(slice.layer) + slice.first, 1, dense_inputs(slice.layer)};
  multiply({by_input, buffers_[slice.layer].errors.data(), slice.count, rows, place.units},
           &gradient_[place.weights + slice.first * place.units]);
}

void Backprop::category_gradient(std::size_t column, std::size_t rows) {
  const LayerPlace& place = plan_.layers[0];
  const CategoryInputs& category = encoding_.categories[column];
  const float off = encoding_.off();
  float* gradient = &gradient_[category.first * place.units];
  // First as if every row had every value off, where the summed errors are the biases' gradient.
  multiply({{&off, 0, 0}, &gradient_[place.biases()], category.values.size(), 1, place.units}, gradient);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::int32_t value = values_[row * encoding_.categories.size() + column];
    if (value == CategoryInputs::none) continue;
    add_scaled({&buffers_[0].errors[row * place.units], place.units}, 1 - off, gradient + value * place.units);
  }
}

std::size_t Backprop::dense_inputs(std::size_t layer) const {
  return layer == 0 ? encoding_.dense() : plan_.layers[layer].inputs;
}

const float* Backprop::inputs(std::size_t layer) const {
  return layer == 0 ? dense_.data() : buffers_[layer - 1].outputs.data();
}

}  // namespace rulegen::training
