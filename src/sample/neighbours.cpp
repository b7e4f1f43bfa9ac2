#include "rulegen/sample/neighbours.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <numeric>

#include "column_order.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/sample/binning.hpp"

namespace rulegen {
namespace {

constexpr std::uint32_t place_mask = 1023;
constexpr std::size_t leaf_rows = place_mask + 1;
constexpr float category_distance = 2;
constexpr float own_group_distance = 1e6;

/// Rows as points. The categories come after the numbers, and count only as equal or not.
struct Points {
  std::size_t numbers = 0;
  std::size_t dimensions = 0;
  std::vector<float> cells;

  const float* operator[](std::size_t row) const { return cells.data() + row * dimensions; }
  float gap(std::size_t dimension, float one, float other) const {
    if (dimension < numbers) return (one - other) * (one - other);
    return one == other ? 0.0F : category_distance;
  }
  float distance(std::size_t one, std::size_t other) const {
    float sum = 0;
    for (std::size_t d = 0; d < dimensions; ++d) sum += gap(d, (*this)[one][d], (*this)[other][d]);
    return sum;
  }
};

/// Each value's rank, scaled to a variance of 1, so that neither units nor wild values decide who is near.
std::vector<float> ranked(const Column& column) {
  Binning marks;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / most_cuts) {
    if (!column.missing(row)) marks.cuts.push_back(column.numbers[row]);
  }
  std::ranges::sort(marks.cuts);
  // Ties share their middle rank.
  std::vector<float> rank_of_bin(marks.missing_bin() + 1);
  const double scale = std::sqrt(12.0) / static_cast<double>(marks.missing_bin());
  for (std::size_t bin = 1; bin <= marks.cuts.size(); ++bin) {
    const auto below = std::ranges::lower_bound(marks.cuts, marks.cuts[bin - 1]) - marks.cuts.begin();
    rank_of_bin[bin] = static_cast<float>(scale * static_cast<double>(below + bin) / 2);
  }
  const Binner binner(marks, column);
  std::vector<float> ranks(column.size());
  std::ranges::transform(column.numbers, ranks.begin(),
                         [&](double value) { return rank_of_bin[binner.bin_of(value)]; });
  return ranks;
}

Points as_points(const Table& table) {
  std::vector<const Column*> columns;
  for (const std::size_t index : columns_by_name(table)) {
    if (table.columns[index].left_out.empty()) columns.push_back(&table.columns[index]);
  }
  const std::size_t numbers =
      std::stable_partition(columns.begin(), columns.end(), std::mem_fn(&Column::numeric)) - columns.begin();
  std::vector<std::vector<float>> cells(columns.size());
  parallel_for(columns.size(), [&](std::size_t d) {
    cells[d] =
        d < numbers ? ranked(*columns[d]) : std::vector<float>(columns[d]->codes.begin(), columns[d]->codes.end());
  });
  Points points{numbers, columns.size()};
  points.cells.reserve(columns.size() * table.rows);
  for (std::size_t row = 0; row < table.rows; ++row) {
    for (const std::vector<float>& column : cells) points.cells.push_back(column[row]);
  }
  return points;
}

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

/// Gives each row of a leaf the nearest of each of `lanes` interleaved parts of it. That takes no sorting, and finds
/// the very nearest row and others at ever longer distances.
void compare_within_leaf(const Points& points, std::span<const std::int32_t> groups, std::span<const RowIndex> rows,
                         std::size_t lanes, std::size_t first, Neighbours& neighbours) {
  // Column after column, so that one row meets all the others in vector instructions.
  const std::size_t count = rows.size();
  std::vector<float> columns(points.dimensions * count);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t d = 0; d < points.dimensions; ++d) columns[d * count + i] = points[rows[i]][d];
  }
  std::vector<float> distances(count);
  std::vector<std::uint32_t> nearest(lanes);
  for (std::size_t i = 0; i < count; ++i) {
    std::ranges::fill(distances, 0);
    for (std::size_t d = 0; d < points.dimensions; ++d) {
      const float* column = columns.data() + d * count;
      const float own = column[i];
      for (std::size_t j = 0; j < count; ++j) distances[j] += points.gap(d, own, column[j]);
    }
    for (std::size_t j = 0; j < count && !groups.empty(); ++j) {
      if (groups[rows[j]] == groups[rows[i]]) distances[j] += own_group_distance;
    }
    distances[i] = std::numeric_limits<float>::infinity();
    // A positive float sorts as its bits do, and the lowest of those can carry the row.
    std::ranges::fill(nearest, ~0U);
    for (std::uint32_t start = 0; start < count; start += lanes) {
      const auto width = static_cast<std::uint32_t>(std::min(lanes, count - start));
      const float* part = distances.data() + start;
      for (std::uint32_t lane = 0; lane < width; ++lane) {
        nearest[lane] =
            std::min(nearest[lane], (std::bit_cast<std::uint32_t>(part[lane]) & ~place_mask) | (start + lane));
      }
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      neighbours.rows[rows[i] * neighbours.each + first + lane] = rows[nearest[lane] & place_mask];
    }
  }
}

}  // namespace

Neighbours find_neighbours(const Table& table, std::size_t count, std::size_t trees, std::uint64_t seed,
                           std::span<const std::int32_t> groups) {
  const Points points = as_points(table);
  std::vector<std::vector<RowIndex>> orders(trees, std::vector<RowIndex>(table.rows));
  std::vector<std::vector<std::span<RowIndex>>> leaves(trees);
  parallel_for(trees, [&](std::size_t tree) {
    Random random(seed, "neighbours", tree);
    std::iota(orders[tree].begin(), orders[tree].end(), 0);
    split_into_leaves(points, orders[tree], random, leaves[tree]);
  });

  const std::size_t lanes = std::clamp<std::size_t>(table.rows / 4, 1, count);
  Neighbours neighbours{trees * lanes, std::vector<RowIndex>(table.rows * trees * lanes)};
  for (std::size_t tree = 0; tree < trees; ++tree) {
    parallel_for(leaves[tree].size(), [&](std::size_t leaf) {
      compare_within_leaf(points, groups, leaves[tree][leaf], lanes, tree * lanes, neighbours);
    });
  }
  return neighbours;
}

}  // namespace rulegen
