#include "kernels.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <array>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace rulegen::training {
namespace {

template <int Width>
using Lanes = Eigen::Array<float, Width, 1>;

// Eigen's own product sizes its blocks by the CPU's caches, which changes the order of the sums, and it packs its
// operands first, which costs too much at the size of a batch. This one keeps a tile of sums in registers.
template <int Height, int Width>
[[gnu::flatten]] void multiply_tile(const Product& product, std::size_t row, std::size_t column, float* result) {
  Lanes<Width> start = Lanes<Width>::Zero();
  if (product.start != nullptr) start = Lanes<Width>::Map(product.start + column);
  std::array<Lanes<Width>, Height> sums;
#pragma GCC unroll 8
  for (int i = 0; i < Height; ++i) sums[i] = start;

  const Strided& left = product.left;
  for (std::size_t k = 0; k < product.depth; ++k) {
    const Lanes<Width> right = Lanes<Width>::Map(product.right + k * product.columns + column);
#pragma GCC unroll 8
    for (int i = 0; i < Height; ++i) sums[i] += left.cells[(row + i) * left.row_step + k * left.column_step] * right;
  }
  const std::size_t columns = product.columns;
#pragma GCC unroll 8
  for (int i = 0; i < Height; ++i) Lanes<Width>::Map(result + (row + i) * columns + column) = sums[i];
}

/// The columns from `column` on, in the widest tiles that fit.
template <int Width>
void multiply_columns(const Product& product, std::size_t column, float* result) {
  constexpr int height = Width > 8 ? 4 : 8;
  for (; column + Width <= product.columns; column += Width) {
    std::size_t row = 0;
    for (; row + height <= product.rows; row += height) multiply_tile<height, Width>(product, row, column, result);
    for (; row < product.rows; ++row) multiply_tile<1, Width>(product, row, column, result);
  }
  if constexpr (Width > 1) multiply_columns<Width / 2>(product, column, result);
}

/// Always on whole vectors: over a range, Eigen would take the unaligned ends through scalar code that rounds
/// differently.
template <class Function>
[[gnu::flatten]] void map_lanes(std::span<float> values, Function function) {
  constexpr int width = 8;
  std::size_t done = 0;
  for (; done + width <= values.size(); done += width) {
    auto lanes = Lanes<width>::Map(&values[done]);
    lanes = function(lanes);
  }
  if (done == values.size()) return;
  Lanes<width> rest = Lanes<width>::Zero();
  std::copy(values.begin() + done, values.end(), rest.data());
  rest = function(rest);
  std::copy_n(rest.data(), values.size() - done, &values[done]);
}

template <class Slope>
void scale_errors(const float* outputs, std::span<float> errors, Slope slope) {
#pragma omp simd
  for (std::size_t i = 0; i < errors.size(); ++i) errors[i] = slope(outputs[i], errors[i]);
}

}  // namespace

void multiply(const Product& product, float* result) { multiply_columns<16>(product, 0, result); }

void sum_rows(const float* cells, std::size_t rows, std::size_t columns, float* result) {
  const float one = 1;
  multiply({{&one, 0, 0}, cells, 1, rows, columns}, result);
}

void transpose(const float* cells, std::size_t rows, std::size_t columns, float* result) {
  const auto height = static_cast<Eigen::Index>(rows);
  const auto width = static_cast<Eigen::Index>(columns);
  Eigen::MatrixXf::Map(result, height, width) = Eigen::MatrixXf::Map(cells, width, height).transpose();
}

void add_scaled(std::span<const float> values, float factor, float* sums) {
#pragma omp simd
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] += factor * values[i];
}

void exponentiate(std::span<float> values) {
  map_lanes(values, [](const auto& lanes) { return lanes.exp(); });
}

void activate(Activation activation, std::span<float> sums) {
  switch (activation) {
    case Activation::relu:
      return map_lanes(sums, [](const auto& lanes) { return lanes.max(0.0F); });
    case Activation::tanh:
      return map_lanes(sums, [](const auto& lanes) { return lanes.tanh(); });
    case Activation::logistic:
      return map_lanes(sums, [](const auto& lanes) { return (1 + (-lanes).exp()).inverse(); });
  }
}

void scale_by_slope(Activation activation, const float* outputs, std::span<float> errors) {
  switch (activation) {
    case Activation::relu:
      return scale_errors(outputs, errors, [](float output, float error) { return output > 0 ? error : 0; });
    case Activation::tanh:
      return scale_errors(outputs, errors, [](float output, float error) { return error * (1 - output * output); });
    case Activation::logistic:
      return scale_errors(outputs, errors, [](float output, float error) { return error * output * (1 - output); });
  }
}

#ifdef __SSE__
FlushDenormals::FlushDenormals() : before_(_MM_GET_FLUSH_ZERO_MODE()) {
  if (before_ != _MM_FLUSH_ZERO_ON) _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
}
FlushDenormals::~FlushDenormals() {
  if (before_ != _MM_FLUSH_ZERO_ON) _MM_SET_FLUSH_ZERO_MODE(before_);
}
#else  // ARM cores handle denormals at full speed.
FlushDenormals::FlushDenormals() = default;
FlushDenormals::~FlushDenormals() = default;
#endif

}  // namespace rulegen::training
