#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "examples.hpp"
#include "plan.hpp"

namespace rulegen::training {

/// Computes the loss of a batch and its gradient by back-propagation, in buffers that are made once. Threads divide the
/// rows for the passes forward and back, and the weights for the gradient. So each sum is made by one thread in one
/// order, and the result does not depend on their number.
class Backprop {
 public:
  Backprop(const Plan& plan, const Examples& examples);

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

  const Plan& plan_;
  const Examples& examples_;
  const Encoding& encoding_;
  const float* weights_ = nullptr;
  std::vector<float> base_sums_;  ///< The first layer's sums for a row of zeros with every category off.
  std::vector<float> dense_;
  std::vector<std::int32_t> values_;
  std::vector<Target> targets_;
  std::vector<Buffers> buffers_;
  std::vector<Score> scores_;
  std::vector<Slice> slices_;
  std::vector<float> gradient_;
};

}  // namespace rulegen::training
