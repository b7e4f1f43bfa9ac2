#include "rulegen/sample/neighbours.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen {
namespace {

constexpr double leaf_rows = 400;
/// In standard deviations, so that one wild value does not decide who is near.
constexpr double farthest_value = 4;
constexpr double category_distance = 2;
constexpr double missing_offset = 2;

/// Rows as points. The categories come after the numbers, and count only as equal or not.
struct Points {
  std::size_t numbers = 0;
  std::size_t dimensions = 0;
  std::vector<float> cells;

  const float* operator[](std::size_t row) const { return cells.data() + row * dimensions; }
  float gap(std::size_t dimension, float one, float other) const {
    if (dimension < numbers) return (one - other) * (one - other);
    return one == other ? 0.0F : static_cast<float>(category_distance);
  }
  float distance(std::size_t one, std::size_t other) const {
    float sum = 0;
    for (std::size_t d = 0; d < dimensions; ++d) sum += gap(d, (*this)[one][d], (*this)[other][d]);
    return sum;
  }
};

std::vector<float> standardised(const std::vector<double>& values) {
  long double count = 0, sum = 0, squares = 0;
  for (const double value : values) {
    if (!std::isnan(value)) sum += value, ++count;
  }
  const long double mean = sum / std::max(count, 1.0L);
  for (const double value : values) {
    if (!std::isnan(value)) squares += (value - mean) * (value - mean);
  }
  const long double scale = squares > 0 ? std::sqrt(count / squares) : 0;
  std::vector<float> scaled;
  scaled.reserve(values.size());
  for (const double value : values) {
    const double score = std::isnan(value) ? -missing_offset : static_cast<double>((value - mean) * scale);
    scaled.push_back(static_cast<float>(std::clamp(score, -farthest_value, farthest_value)));
  }
  return scaled;
}

Points as_points(const Table& table) {
  std::vector<const Column*> columns;
  for (const Column& column : table.columns) {
    if (column.left_out.empty()) columns.push_back(&column);
  }
  const auto categorical = std::ranges::stable_partition(columns, &Column::numeric);
  Points points{columns.size() - categorical.size(), columns.size(), std::vector<float>(columns.size() * table.rows)};
  for (std::size_t d = 0; d < columns.size(); ++d) {
    const Column& column = *columns[d];
    const auto cells =
        column.numeric() ? standardised(column.numbers) : std::vector<float>(column.codes.begin(), column.codes.end());
    for (std::size_t row = 0; row < table.rows; ++row) points.cells[row * points.dimensions + d] = cells[row];
  }
  return points;
}

struct Near {
  float distance = std::numeric_limits<float>::infinity();
  RowIndex row = 0;
};

/// Halves the rows by which of two random rows they are nearer to, until the parts are small.
void split_into_leaves(const Points& points, std::span<RowIndex> rows, Random& random,
                       std::vector<std::span<RowIndex>>& leaves) {
  if (rows.size() <= leaf_rows) return leaves.push_back(rows);
  const RowIndex one = random.pick(rows);
  const RowIndex other = random.pick(rows);
  std::vector<std::pair<float, RowIndex>> sides;
  sides.reserve(rows.size());
  for (const RowIndex row : rows) sides.emplace_back(points.distance(row, one) - points.distance(row, other), row);
  const std::size_t half = rows.size() / 2;
  std::ranges::nth_element(sides, sides.begin() + half);
  std::ranges::transform(sides, rows.begin(), &std::pair<float, RowIndex>::second);
  split_into_leaves(points, rows.first(half), random, leaves);
  split_into_leaves(points, rows.subspan(half), random, leaves);
}

void keep_if_nearer(std::span<Near> nearest, Near candidate) {
  if (std::ranges::any_of(nearest,
                          [&](Near near) { return near.row == candidate.row && near.distance <= candidate.distance; }))
    return;
  std::size_t place = nearest.size() - 1;
  for (; place > 0 && nearest[place - 1].distance > candidate.distance; --place) nearest[place] = nearest[place - 1];
  nearest[place] = candidate;
}

void compare_within_leaf(const Points& points, std::span<const RowIndex> rows, std::size_t each,
                         std::vector<Near>& all) {
  // Column after column, so that one row meets all the others in vector instructions.
  const std::size_t count = rows.size();
  std::vector<float> columns(points.dimensions * count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t d = 0; d < points.dimensions; ++d) columns[d * count + i] = points[rows[i]][d];
  }
  std::vector<float> distances(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::ranges::fill(distances, 0);
    for (std::size_t d = 0; d < points.dimensions; ++d) {
      const float* column = columns.data() + d * count;
      const float own = column[i];
      for (std::size_t j = 0; j < count; ++j) distances[j] += points.gap(d, own, column[j]);
    }
    const std::span nearest(all.data() + rows[i] * each, each);
    for (std::size_t j = 0; j < count; ++j) {
      if (distances[j] < nearest.back().distance && j != i) keep_if_nearer(nearest, {distances[j], rows[j]});
    }
  }
}

}  // namespace

Neighbours find_neighbours(const Table& table, std::size_t count, std::size_t trees, std::uint64_t seed) {
  if (table.rows < 2) return {1, std::vector<RowIndex>(table.rows, 0)};
  const Points points = as_points(table);
  const std::size_t each = std::min(count, table.rows - 1);
  std::vector<std::vector<RowIndex>> orders(table.rows <= leaf_rows ? 1 : trees, std::vector<RowIndex>(table.rows));
  std::vector<std::vector<std::span<RowIndex>>> leaves(orders.size());
  parallel_for(orders.size(), [&](std::size_t tree) {
    Random random(seed, "neighbours", tree);
    std::iota(orders[tree].begin(), orders[tree].end(), 0);
    split_into_leaves(points, orders[tree], random, leaves[tree]);
  });

  std::vector<Near> nearest(table.rows * each);
  for (const auto& tree : leaves) {
    parallel_for(tree.size(), [&](std::size_t leaf) { compare_within_leaf(points, tree[leaf], each, nearest); });
  }
  Neighbours neighbours{each, std::vector<RowIndex>(nearest.size())};
  std::ranges::transform(nearest, neighbours.rows.begin(), &Near::row);
  return neighbours;
}

}  // namespace rulegen
