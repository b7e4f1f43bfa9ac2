#include "rulegen/sample/queries.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "column_order.hpp"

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

/// A column that repeats so few values so often, such as a dose or a code, has no others.
std::vector<double> few_levels(const Column& column) {
  constexpr std::size_t most_levels = 32;
  constexpr std::size_t least_rows_per_level = 10;
  std::set<double> levels;
  for (const double value : column.numbers) {
    if (!std::isnan(value) && levels.insert(value).second && levels.size() > most_levels) return {};
  }
  if (levels.size() * least_rows_per_level > column.size()) return {};
  return {levels.begin(), levels.end()};
}

/// Unlike Column::select, it leaves the categories of `to` where they are.
void copy_cells(const Column& from, std::span<const RowIndex> rows, Column& to) {
  const auto copy = [&](const auto& cells, auto& copies) {
    copies.resize(rows.size());
    std::ranges::transform(rows, copies.begin(), [&](RowIndex row) { return cells[row]; });
  };
  from.numeric() ? copy(from.numbers, to.numbers) : copy(from.codes, to.codes);
}

double nearest_level(const std::vector<double>& levels, double value) {
  const auto above = std::lower_bound(levels.begin() + 1, levels.end() - 1, value);
  return value - above[-1] < *above - value ? above[-1] : *above;
}

}  // namespace

QueryMaker::QueryMaker(Table rows, std::size_t trees, std::uint64_t seed, std::span<const OneHotGroup> one_hot,
                       std::span<const std::int32_t> groups)
    : rows_(std::move(rows)), neighbours_(find_neighbours(rows_, neighbour_count, trees, seed, groups)) {
  for (const Column& column : rows_.columns) extents_.push_back(extent_of(column));

  std::map<std::string_view, const OneHotGroup*> group_of;
  for (const OneHotGroup& group : one_hot) {
    for (const std::string& column : group.columns) group_of[column] = &group;
  }
  std::map<const OneHotGroup*, std::size_t> places;
  for (const std::size_t index : columns_by_name(rows_)) {
    const auto group = group_of.find(rows_.columns[index].name);
    if (group == group_of.end()) {
      single_.push_back(index);
      continue;
    }
    const auto [place, fresh] = places.try_emplace(group->second, one_hot_.size());
    if (fresh) one_hot_.emplace_back();
    one_hot_[place->second].push_back(index);
  }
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
  extent.levels = few_levels(column);
  const bool no_gaps = extent.whole && extent.high - extent.low + 1 == static_cast<double>(extent.levels.size());
  if (no_gaps || extent.levels.size() < 2) extent.levels.clear();
  return extent;
}

void QueryMaker::move_numbers(const Extent& extent, std::span<const std::array<double, 2>> pairs, Random& stream,
                              std::vector<double>& numbers) {
  Random random = stream;  // Copies, which the compiler can keep in registers.
  const auto [low, high, whole, usual] = std::tuple(extent.low, extent.high, extent.whole, extent.usual);
  numbers.resize(pairs.size());
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::uint64_t bits = random();
    const auto& pair = pairs[i];
    const double value = pair[bits >> 63];
    const double moved = std::min(std::max(value + jitter * bell(bits) * (pair[0] - pair[1]), low), high);
    const double outcomes[] = {whole ? std::nearbyint(moved) : moved, value};
    numbers[i] = outcomes[std::isnan(moved) | (value == usual)];
  }
  stream = random;
  if (extent.levels.empty()) return;
  for (double& number : numbers) number = std::isnan(number) ? number : nearest_level(extent.levels, number);
}

void QueryMaker::draw_rows_by(std::span<const double> shares) {
  running_shares_.resize(shares.size());
  std::partial_sum(shares.begin(), shares.end(), running_shares_.begin());
}

std::vector<RowIndex> QueryMaker::fill(Table& queries, std::size_t count, Random& stream) const {
  Random random(stream());
  std::vector<RowIndex> own(count), near(count);
  for (std::size_t i = 0; i < count; ++i) {
    own[i] = running_shares_.empty() ? random.below(rows_.rows)
                                     : std::upper_bound(running_shares_.begin(), running_shares_.end() - 1,
                                                        random.unit() * running_shares_.back()) -
                                           running_shares_.begin();
    near[i] = neighbours_.of(own[i])[random.below(neighbours_.each)];
  }
  queries.rows = count;
  std::vector<RowIndex> either(count);
  const auto copy_from_either = [&](std::span<const std::size_t> columns) {
    for (std::size_t i = 0; i < count; ++i) either[i] = std::array{own[i], near[i]}[random() >> 63];
    for (const std::size_t c : columns) copy_cells(rows_.columns[c], either, queries.columns[c]);
  };
  for (const std::vector<std::size_t>& group : one_hot_) copy_from_either(group);

  std::vector<std::array<double, 2>> pairs(count);
  for (const std::size_t c : single_) {
    const Column& from = rows_.columns[c];
    if (!from.left_out.empty()) {
      copy_cells(from, own, queries.columns[c]);
    } else if (!from.numeric()) {
      copy_from_either({&c, 1});
    } else {
      // A loop of its own, so that many of these scattered reads are under way at once.
      for (std::size_t i = 0; i < count; ++i) pairs[i] = {from.numbers[own[i]], from.numbers[near[i]]};
      move_numbers(extents_[c], pairs, random, queries.columns[c].numbers);
    }
  }
  return own;
}

}  // namespace rulegen
