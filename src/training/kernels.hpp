#pragma once

#include <cstddef>
#include <span>

#include "rulegen/training/layers.hpp"

// The vector arithmetic of training. Nothing here allocates, and no result depends on an address or a cache size.
namespace rulegen::training {

/// A matrix with any steps between its cells, so that a transpose costs nothing.
struct Strided {
  const float* cells;
  std::size_t row_step;
  std::size_t column_step;
};

/// `left` (rows by depth) times `right` (depth by columns, row after row), plus the row `start` if there is one.
struct Product {
  Strided left;
  const float* right;
  std::size_t rows;
  std::size_t depth;
  std::size_t columns;
  const float* start = nullptr;
};

/// Writes the product row after row. Each cell is summed in the order of depth.
void multiply(const Product& product, float* result);

/// The sum of the rows of a matrix.
void sum_rows(const float* cells, std::size_t rows, std::size_t columns, float* result);

void transpose(const float* cells, std::size_t rows, std::size_t columns, float* result);

/// Adds `factor * values` to as many cells of `sums`.
void add_scaled(std::span<const float> values, float factor, float* sums);

void exponentiate(std::span<float> values);

void activate(Activation activation, std::span<float> sums);

/// Multiplies each error by the activation's slope at the unit that gave the matching output.
void scale_by_slope(Activation activation, const float* outputs, std::span<float> errors);

/// While it lives, this thread rounds denormal results to zero. Decaying weights and moments reach them, and
/// arithmetic on them is up to a hundred times slower.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  [[maybe_unused]] unsigned before_ = 0;
};

}  // namespace rulegen::training
