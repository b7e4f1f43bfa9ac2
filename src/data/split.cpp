#include "rulegen/data/split.hpp"

#include <algorithm>
#include <numeric>

#include "rulegen/core/random.hpp"

namespace rulegen {
namespace {

using RowSpan = std::span<const RowIndex>;

/// Each group's rows, sorted by class. With no groups, each row is one.
std::vector<RowSpan> rows_by_group(std::span<const ClassId> classes, std::span<const std::int32_t> groups,
                                   std::vector<RowIndex>& rows) {
  rows.resize(classes.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!groups.empty())
    std::ranges::stable_sort(rows, {}, [&](RowIndex row) { return std::pair(groups[row], classes[row]); });
  std::vector<RowSpan> members;
  for (std::size_t begin = 0, end = 1; begin < rows.size(); begin = end++) {
    while (end < rows.size() && !groups.empty() && groups[rows[end]] == groups[rows[begin]]) ++end;
    members.push_back(RowSpan(rows).subspan(begin, end - begin));
  }
  return members;
}

/// The rows held out so far. It counts them by class, so that each further group can be judged by whether it brings the
/// classes nearer to their shares.
class HeldOut {
 public:
  HeldOut(std::span<const ClassId> classes, double fraction)
      : classes_(classes), fraction_(fraction), held_(classes.size()) {
    for (const ClassId id : classes) {
      totals_.resize(std::max<std::size_t>(totals_.size(), id + 1));
      ++totals_[id];
    }
    counts_.resize(totals_.size());
  }

  /// How much farther from their shares the classes would be with this group; infinite if one had no training row.
  double cost(RowSpan group) const {
    double cost = 0;
    for (auto run = group.begin(); run != group.end();) {
      const ClassId id = classes_[*run];
      const auto end = std::find_if(run, group.end(), [&](RowIndex row) { return classes_[row] != id; });
      const auto rows = static_cast<double>(end - std::exchange(run, end));
      if (counts_[id] + rows >= totals_[id]) return INFINITY;
      cost += rows * (rows + 2 * (counts_[id] - fraction_ * totals_[id])) / totals_[id];
    }
    return cost;
  }

  void add(RowSpan group) {
    for (const RowIndex row : group) {
      held_[row] = true;
      ++counts_[classes_[row]];
    }
  }

  Split split() const {
    Split split;
    for (RowIndex row = 0; row < held_.size(); ++row) (held_[row] ? split.test : split.train).push_back(row);
    return split;
  }

 private:
  std::span<const ClassId> classes_;
  double fraction_;
  std::vector<bool> held_;
  std::vector<double> totals_;
  std::vector<double> counts_;
};

}  // namespace

Split stratified_split(std::span<const ClassId> classes, std::span<const std::int32_t> groups, double test_fraction,
                       std::uint64_t seed) {
  HeldOut held_out(classes, test_fraction);
  if (test_fraction <= 0 || classes.empty()) return held_out.split();
  std::vector<RowIndex> rows;
  std::vector<RowSpan> members = rows_by_group(classes, groups, rows);
  Random(seed, "split").shuffle(members);
  bool any = false;
  for (const RowSpan group : members) {
    if (held_out.cost(group) > 0) continue;
    held_out.add(group);
    any = true;
  }
  if (!any) {  // Every group is larger than the share asked for.
    const RowSpan best = std::ranges::min(members, {}, [&](RowSpan group) { return held_out.cost(group); });
    if (std::isfinite(held_out.cost(best))) held_out.add(best);
  }
  return held_out.split();
}

std::vector<ClassId> quantile_strata(std::span<const double> numbers) {
  const std::size_t count = std::min<std::size_t>(10, numbers.size() / 20);
  std::vector<double> sorted(numbers.begin(), numbers.end());
  std::ranges::sort(sorted);
  std::vector<double> cuts;
  for (std::size_t i = 1; i < count; ++i) cuts.push_back(sorted[i * sorted.size() / count]);
  std::vector<ClassId> strata(numbers.size());
  std::ranges::transform(numbers, strata.begin(), [&](double number) {
    return static_cast<ClassId>(std::ranges::upper_bound(cuts, number) - cuts.begin());
  });
  return strata;
}

}  // namespace rulegen
