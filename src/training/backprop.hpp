#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "examples.hpp"
#include "recipe.hpp"

namespace rulegen::training {

/// Passes batches forward and back, in buffers made once. Threads share first the rows and then the weights, so each
/// sum is made by one thread in one order.
class Backprop {
 public:
  Backprop(const Recipe& recipe, const Examples& examples);

  /// The score of any number of rows.
  Score evaluate(std::span<const RowIndex> rows, std::span<const float> weights);
  /// The score of at most a batch of rows. It leaves `gradient()`.
  Score differentiate(std::span<const RowIndex> rows, std::span<const float> weights);
  /// Of the batch's summed loss, by each weight.
  std::span<const float> gradient() const { return gradient_; }

 private:
  struct Buffers {
    std::vector<float> outputs;  ///< For the last layer, the sums.
    std::vector<float> errors;
    std::vector<float> transposed;  ///< The weights, unit after unit.
  };
  /// Some of a layer's dense inputs.
  struct Slice {
    std::size_t layer;
    std::size_t first;
    std::size_t count;
  };
  /// Some rows of the batch.
  struct Block {
    std::size_t first;
    std::size_t count;
  };

  void use(std::span<const float> weights);
  void transpose_weights();
  Score pass(std::span<const RowIndex> rows, bool backwards);
  void fetch(Block block, std::span<const RowIndex> rows);
  Score forward(Block block);
  void add_categories(Block block);
  void backward(Block block);
  void dense_gradient(const Slice& slice, std::size_t rows);
  void category_gradient(std::size_t column, std::size_t rows);
  std::size_t dense_inputs(std::size_t layer) const;
  const float* inputs(std::size_t layer) const;

  const Recipe& recipe_;
  const Examples& examples_;
  const Encoding& encoding_;
  const float* weights_ = nullptr;
  std::vector<float> resting_sums_;  ///< The first layer's sums for a row of zeros with every category off.
  std::vector<float> dense_;
  std::vector<std::int32_t> values_;
  std::vector<ClassId> labels_;
  std::vector<Buffers> buffers_;
  std::vector<Score> scores_;
  std::vector<Slice> slices_;
  std::vector<float> gradient_;
};

}  // namespace rulegen::training
