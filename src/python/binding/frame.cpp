#include "frame.hpp"

#include <algorithm>
#include <cstring>

#include "rulegen/core/parallel.hpp"
#include "rulegen/data/left_out.hpp"

namespace rulegen::python {
namespace {

/// An array in row order is read so many rows at a time, which stay in the fastest cache for all the columns, while the
/// next ones are fetched.
constexpr std::size_t tile_rows = 64;

template <class From, class To>
void copy_cells(const ColumnView& view, std::size_t first, std::size_t count, To* __restrict out) {
  const char* start = static_cast<const char*>(view.cells) + static_cast<std::ptrdiff_t>(first) * view.stride;
  const auto with_stride = [&](std::ptrdiff_t stride) {
    for (std::size_t i = 0; i < count; ++i) {
      if (stride != sizeof(From)) __builtin_prefetch(start + static_cast<std::ptrdiff_t>(i + tile_rows) * stride);
      From cell;
      std::memcpy(&cell, start + static_cast<std::ptrdiff_t>(i) * stride, sizeof cell);
      out[i] = static_cast<To>(cell);
    }
  };
  // With a constant stride the loop becomes vectors.
  view.stride == sizeof(From) ? with_stride(sizeof(From)) : with_stride(view.stride);
}

}  // namespace

Column ColumnView::blank(std::size_t rows) const {
  if (numeric()) return {.name = name, .numbers = std::vector<double>(rows), .left_out = dates ? left_out::dates : ""};
  return {name, ColumnKind::categorical, {}, std::vector<std::int32_t>(rows), categories};
}

void ColumnView::copy(std::size_t first, std::size_t count, Column& column, std::size_t to) const {
  switch (type) {
    case Type::float64:
      return copy_cells<double>(*this, first, count, column.numbers.data() + to);
    case Type::float32:
      return copy_cells<float>(*this, first, count, column.numbers.data() + to);
    case Type::int64:
      return copy_cells<std::int64_t>(*this, first, count, column.numbers.data() + to);
    case Type::codes:
      return copy_cells<std::int32_t>(*this, first, count, column.codes.data() + to);
  }
}

void copy_rows(std::span<const ColumnView> views, std::size_t first, std::size_t count, Table& table, std::size_t to) {
  const auto scattered = [](const ColumnView& view) { return std::abs(view.stride) > std::ptrdiff_t{sizeof(double)}; };
  const std::size_t step = std::ranges::any_of(views, scattered) ? tile_rows : count;
  for (std::size_t done = 0; done < count; done += step) {
    for (std::size_t i = 0; i < views.size(); ++i)
      views[i].copy(first + done, std::min(step, count - done), table.columns[i], to + done);
  }
}

Table Frame::table() const {
  Table table{source, std::vector<Column>(columns.size()), rows};
  parallel_for(columns.size(), [&](std::size_t i) { table.columns[i] = columns[i].blank(rows); });
  parallel_for((rows + block_rows - 1) / block_rows, [&](std::size_t block) {
    const std::size_t first = block * block_rows;
    copy_rows(columns, first, std::min(block_rows, rows - first), table, first);
  });
  return table;
}

}  // namespace rulegen::python
