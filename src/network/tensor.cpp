#include "tensor.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "size_limits.hpp"

namespace rulegen::importer {

std::size_t element_count(std::span<const std::int64_t> shape) {
  // An empty tensor's other dimensions are bounded too, since they still go into strides.
  double bound = 1;
  for (const std::int64_t size : shape) bound *= size < 0 ? infinity : std::max(static_cast<double>(size), 1.0);
  if (shape.size() > max_rank) throw InputError("a tensor has {} axes; the limit is {}", shape.size(), max_rank);
  if (bound > max_tensor_elements) {
    throw InputError("a tensor has the absurd shape {}; the limit is {} elements",
                     shape_text({shape.begin(), shape.end()}), max_tensor_elements);
  }
  return std::ranges::count(shape, 0) > 0 ? 0 : static_cast<std::size_t>(bound);
}

std::string shape_text(const Shape& shape) {
  std::vector<std::string> sizes;
  for (const std::int64_t size : shape) sizes.push_back(std::to_string(size));
  return fmt::format("[{}]", joined(sizes));
}

std::size_t wrapped_index(std::int64_t index, std::size_t count) {
  const auto size = static_cast<std::int64_t>(count);
  if (index < -size || index >= size) throw InputError("{} is no position among {}", index, count);
  return index < 0 ? index + size : index;
}

Tensor::Tensor(Type type, Shape shape, std::vector<Cell> cells)
    : type_(type), shape_(std::move(shape)), cells_(std::make_shared<const std::vector<Cell>>(std::move(cells))) {
  check_size();
}

Tensor Tensor::reshaped(Shape shape) const {
  Tensor view = *this;
  view.shape_ = std::move(shape);
  view.check_size();
  return view;
}

void Tensor::check_size() const {
  if (element_count(shape_) != size())
    throw InputError("{} values do not fit the shape {}", size(), shape_text(shape_));
}

bool Tensor::constant() const { return std::ranges::all_of(*cells_, &Cell::constant); }

std::size_t Tensor::axis(std::int64_t axis) const { return wrapped_index(axis, rank()); }

std::size_t Tensor::extent(std::size_t first, std::size_t end) const {
  return element_count(std::span(shape_).subspan(first, end - first));
}

std::vector<double> Tensor::numbers() const {
  if (!constant()) throw InputError("a parameter depends on the row, and must be constant");
  std::vector<double> numbers(size());
  std::ranges::transform(*cells_, numbers.begin(), &Cell::number);
  return numbers;
}

std::vector<std::int64_t> Tensor::integers() const {
  // Exporters write "to the end" as the largest integer. Far less means the same, and cannot overflow.
  constexpr double far = 0x1p53;
  std::vector<std::int64_t> integers;
  for (const double number : numbers()) {
    if (number != std::trunc(number)) throw InputError("{} is not a whole number", number);
    integers.push_back(static_cast<std::int64_t>(std::clamp(number, -far, far)));
  }
  return integers;
}

Shape strides_of(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (std::size_t axis = shape.size(); axis > 1; --axis) strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
  return strides;
}

Tensor strided(Builder& builder, const Tensor& source, const Shape& shape, const Shape& strides, std::int64_t offset) {
  Shape position(shape.size());
  return tabulate(builder, source.type(), shape, [&](std::size_t /*index*/) {
    const Cell cell = source[offset];
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      offset += strides[axis];
      if (++position[axis] < shape[axis]) break;
      offset -= strides[axis] * shape[axis];
      position[axis] = 0;
    }
    return cell;
  });
}

Tensor transposed(Builder& builder, const Tensor& source, std::span<const std::size_t> order) {
  if (std::ranges::is_sorted(order)) return source;
  const Shape source_strides = strides_of(source.shape());
  Shape shape;
  Shape strides;
  for (const std::size_t axis : order) {
    shape.push_back(source.shape()[axis]);
    strides.push_back(source_strides[axis]);
  }
  return strided(builder, source, shape, strides, 0);
}

Shape common_shape(const Shape& left, const Shape& right) {
  if (left.size() < right.size()) return common_shape(right, left);
  Shape shape = left;
  for (std::size_t axis = 0; axis < right.size(); ++axis) {
    std::int64_t& size = shape[axis + left.size() - right.size()];
    if (size == 1) size = right[axis];
    if (right[axis] != 1 && right[axis] != size) {
      throw InputError("the shapes {} and {} do not fit each other", shape_text(left), shape_text(right));
    }
  }
  return shape;
}

Tensor broadcast(Builder& builder, const Tensor& source, const Shape& shape) {
  if (source.shape() == shape) return source;
  if (common_shape(source.shape(), shape) != shape) {
    throw InputError("the shape {} does not fit into {}", shape_text(source.shape()), shape_text(shape));
  }
  Shape strides = strides_of(source.shape());
  for (std::size_t axis = 0; axis < strides.size(); ++axis) {
    if (source.shape()[axis] == 1) strides[axis] = 0;
  }
  strides.insert(strides.begin(), shape.size() - strides.size(), 0);
  return strided(builder, source, shape, strides, 0);
}

const std::string& StringPool::word(double number) const {
  if (!(number >= 0 && number < static_cast<double>(words_.size()))) throw InputError("a number stands in for a text");
  return words_[static_cast<std::size_t>(number)];
}

}  // namespace rulegen::importer
