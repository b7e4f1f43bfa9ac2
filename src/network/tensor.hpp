#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "builder.hpp"

namespace rulegen::importer {

enum class Type { float32, float64, integer, boolean, text };

constexpr Precision precision_of(Type type) { return type == Type::float32 ? Precision::single : Precision::full; }
constexpr bool is_real(Type type) { return type == Type::float32 || type == Type::float64; }

/// The type for one of ONNX's codes. Throws InputError.
Type type_of_code(std::int64_t code);

using Shape = std::vector<std::int64_t>;

/// Throws InputError for a shape that is negative or absurdly large.
std::size_t element_count(std::span<const std::int64_t> shape);
std::string shape_text(const Shape& shape);

/// Cells in row-major order, shared between the tensors that only see them in another shape.
class Tensor {
 public:
  /// Throws InputError when the cells do not fill the shape.
  Tensor(Type type, Shape shape, std::vector<Cell> cells);
  Tensor reshaped(Shape shape) const;

  Type type() const { return type_; }
  const Shape& shape() const { return shape_; }
  std::size_t rank() const { return shape_.size(); }
  std::span<const Cell> cells() const { return *cells_; }
  std::size_t size() const { return cells_->size(); }
  Cell operator[](std::size_t index) const { return (*cells_)[index]; }
  bool constant() const;

  /// The position of an axis that may count from the end. Throws InputError.
  std::size_t axis(std::int64_t axis) const;
  /// The product of the dimensions from `first` up to `end`.
  std::size_t extent(std::size_t first, std::size_t end) const;
  /// These throw InputError unless the tensor is constant.
  std::vector<double> numbers() const;
  std::vector<std::int64_t> integers() const;

 private:
  void check_size() const;

  Type type_;
  Shape shape_;
  std::shared_ptr<const std::vector<Cell>> cells_;
};

/// A position among `count` that may count from the end. Throws InputError.
std::size_t wrapped_index(std::int64_t index, std::size_t count);

/// The tensor whose cells are `cell_at(0)`, `cell_at(1)` and so on.
template <class Function>
Tensor tabulate(Builder& builder, Type type, Shape shape, Function cell_at) {
  const std::size_t count = element_count(shape);
  builder.charge(count);
  std::vector<Cell> cells(count);
  for (std::size_t index = 0; index < count; ++index) cells[index] = cell_at(index);
  return {type, std::move(shape), std::move(cells)};
}

Shape strides_of(const Shape& shape);
/// The cells of `source` from `offset` on, with a step of `strides[axis]` along each axis of `shape`.
Tensor strided(Builder& builder, const Tensor& source, const Shape& shape, const Shape& strides, std::int64_t offset);
Tensor transposed(Builder& builder, const Tensor& source, std::span<const std::size_t> order);
/// Numpy's rules. Both throw InputError.
Shape common_shape(const Shape& left, const Shape& right);
Tensor broadcast(Builder& builder, const Tensor& source, const Shape& shape);

/// Gives each distinct string a number.
class StringPool {
 public:
  double number(const std::string& word) {
    const auto [entry, is_new] = numbers_.emplace(word, words_.size());
    if (is_new) words_.push_back(word);
    return static_cast<double>(entry->second);
  }
  /// Throws InputError when `number` stands for no word.
  const std::string& word(double number) const;

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::deque<std::string> words_;
};

}  // namespace rulegen::importer
