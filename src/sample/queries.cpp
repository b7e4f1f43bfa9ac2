#include "rulegen/sample/queries.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace rulegen {
namespace {

constexpr std::size_t neighbour_count = 16;
constexpr double jitter = 0.25;
constexpr double usual_share = 0.3;

/// Nearly normal, from the sum of four bytes of a draw.
double bell(std::uint64_t bits) {
  const std::uint64_t pairs = (bits & 0x00ff00ff) + ((bits >> 8) & 0x00ff00ff);
  return (static_cast<double>(static_cast<int>((pairs + (pairs >> 16)) & 0xffff)) - 510) * (1 / 147.8);
}

}  // namespace

QueryMaker::QueryMaker(Table rows, std::size_t trees, std::uint64_t seed)
    : rows_(std::move(rows)), neighbours_(find_neighbours(rows_, neighbour_count, trees, seed)) {
  for (const Column& column : rows_.columns) extents_.push_back(extent_of(column));
}

QueryMaker::Extent QueryMaker::extent_of(const Column& column) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  Extent extent{infinity, -infinity, true, std::nan("")};
  for (const double value : column.numbers) {
    if (std::isnan(value)) continue;
    extent.low = std::min(extent.low, value);
    extent.high = std::max(extent.high, value);
    extent.whole &= value == std::floor(value);
  }
  // The rows are in random order, so a value this common is among the first few.
  const auto first = std::span(column.numbers).first(std::min<std::size_t>(column.numbers.size(), 256));
  auto most = static_cast<std::ptrdiff_t>(usual_share * static_cast<double>(first.size()));
  for (const double value : first.first(std::min<std::size_t>(first.size(), 24))) {
    if (const auto count = std::ranges::count(first, value); count > most) most = count, extent.usual = value;
  }
  return extent;
}

std::vector<RowIndex> QueryMaker::fill(Table& queries, std::size_t count, Random& stream) const {
  Random random(stream());
  std::vector<RowIndex> own(count), near(count);
  for (std::size_t i = 0; i < count; ++i) {
    own[i] = random.below(rows_.rows);
    near[i] = neighbours_.of(own[i])[random.below(neighbours_.each)];
  }
  queries.rows = count;
  std::vector<std::array<double, 2>> pairs(count);
  for (std::size_t c = 0; c < rows_.columns.size(); ++c) {
    const Column& from = rows_.columns[c];
    Column& to = queries.columns[c];
    if (!from.left_out.empty() && from.numeric()) {
      to.numbers = from.select(own).numbers;
      continue;
    }
    if (!from.numeric()) {
      to.codes.resize(count);
      for (std::size_t i = 0; i < count; ++i) {
        const std::int32_t pair[] = {from.codes[own[i]], from.codes[near[i]]};
        to.codes[i] = pair[random() >> 63];
      }
      continue;
    }
    to.numbers.resize(count);
    const Extent extent = extents_[c];
    // A loop of its own, so that many of these scattered reads are under way at once.
    for (std::size_t i = 0; i < count; ++i) pairs[i] = {from.numbers[own[i]], from.numbers[near[i]]};
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint64_t bits = random();
      const auto& pair = pairs[i];
      const double value = pair[bits >> 63];
      const double moved =
          std::min(std::max(value + jitter * bell(bits) * (pair[0] - pair[1]), extent.low), extent.high);
      const double outcomes[] = {extent.whole ? std::nearbyint(moved) : moved, value};
      to.numbers[i] = outcomes[std::isnan(moved) | (value == extent.usual)];
    }
  }
  return own;
}

}  // namespace rulegen
