#include "rulegen/sample/binning.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "rulegen/data/rare_values.hpp"
#include "rulegen/data/thresholds.hpp"

namespace rulegen {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

struct Distinct {
  double value;
  double count;
};

std::vector<Distinct> distinct_values(std::vector<double> values) {
  std::erase_if(values, [](double value) { return std::isnan(value); });
  std::ranges::sort(values);
  std::vector<Distinct> distinct;
  for (const double value : values) {
    if (distinct.empty() || distinct.back().value != value) distinct.push_back({value, 0});
    ++distinct.back().count;
  }
  return distinct;
}

/// Where bins of about `size` values begin. A value more common than that has a bin of its own.
std::vector<std::size_t> bin_starts(const std::vector<Distinct>& distinct, double size) {
  std::vector<std::size_t> starts;
  double filled = 0;
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    if (i > 0 && filled + distinct[i].count / 2 >= size) starts.push_back(i), filled = 0;
    filled += distinct[i].count;
  }
  return starts;
}

/// Near each quantile, the roundest number: readers prefer 2.5 to 2.4871, and the search hardly minds.
std::vector<double> quantile_cuts(std::vector<double> values, std::size_t max_cuts) {
  const std::vector<Distinct> distinct = distinct_values(std::move(values));
  double size = std::max(1.0, static_cast<double>(distinct.size()) / static_cast<double>(max_cuts + 1));
  std::vector<std::size_t> starts;
  while ((starts = bin_starts(distinct, size)).size() > max_cuts) size *= 1.05;

  std::vector<double> cuts;
  for (const std::size_t start : starts) {
    std::size_t low = start - 1;
    std::size_t high = start;
    for (double passed = 0; low > 0 && (passed += distinct[low].count) < size / 4;) --low;
    for (double passed = 0; high + 1 < distinct.size() && (passed += distinct[high].count) < size / 4;) ++high;
    cuts.push_back(shortest_decimal(distinct[low].value, distinct[high].value, distinct[start].value));
  }
  std::ranges::sort(cuts);
  return cuts;
}

/// The least and the greatest training value in each bin.
struct Extremes {
  Extremes(const Column& column, const Binning& binning)
      : least(binning.missing_bin() + 1, endless), most(least.size(), -endless) {
    const Binner binner(binning, column);
    for (const double value : column.numbers) {
      const Bin bin = binner.bin_of(value);
      least[bin] = std::min(least[bin], value);
      most[bin] = std::max(most[bin], value);
    }
  }

  std::vector<double> least, most;
};

/// Moves each cut within the gap between training values that holds it, and drops those that split no differently.
std::vector<double> shortest_cuts(const Column& column, const Binning& rough) {
  const auto [least, most] = Extremes(column, rough);
  std::vector<double> cuts;
  std::size_t below = 0;
  for (std::size_t bin = 1; bin <= rough.cuts.size(); ++bin) {
    if (least[bin] == endless) continue;
    if (most[below] != -endless)
      cuts.push_back(shortest_decimal(most[below], least[bin], rough.cuts[(below + bin) / 2]));
    below = bin;
  }
  return cuts;
}

/// All the thresholds, or else the nearest to each of the quantiles.
std::vector<double> chosen_thresholds(std::span<const double> thresholds, const std::vector<double>& quantiles,
                                      std::size_t most) {
  if (thresholds.size() <= most) return {thresholds.begin(), thresholds.end()};
  std::vector<double> chosen;
  for (const double quantile : quantiles) {
    const auto above = std::lower_bound(thresholds.begin() + 1, thresholds.end() - 1, quantile);
    const double nearest = quantile - above[-1] < *above - quantile ? above[-1] : *above;
    if (chosen.empty() || chosen.back() != nearest) chosen.push_back(nearest);
  }
  return chosen;
}

/// A tree's threshold has the digits of single precision. This is the shortest decimal right beside it that splits the
/// training rows as it does; in a column of whole numbers, a whole one.
std::vector<double> readable_thresholds(const Column& column, const Binning& exact) {
  const Extremes bins(column, exact);
  const bool whole =
      std::ranges::all_of(column.numbers, [](double value) { return value == std::floor(value) || std::isnan(value); });
  std::vector<double> cuts;
  for (std::size_t i = 0; i < exact.cuts.size(); ++i) {
    const double low = *std::max_element(bins.most.begin(), bins.most.begin() + i + 1);
    const double high = *std::min_element(bins.least.begin() + i + 1, bins.least.end() - 1);
    if (low == -endless || high == endless) continue;
    const double threshold = exact.cuts[i], slack = (high - low) / 20;
    const double cut =
        whole ? std::ceil(threshold)
              : shortest_decimal(std::max(low, threshold - slack), std::min(high, threshold + slack), threshold);
    if (cuts.empty() || cuts.back() < cut) cuts.push_back(cut);
  }
  return cuts;
}

/// The roundest number of the middle tenth.
double typical_value(const Column& column) {
  constexpr std::size_t enough = 4096;
  std::vector<double> values;
  for (std::size_t row = 0; row < column.size(); row += 1 + column.size() / enough) {
    if (!column.missing(row)) values.push_back(column.numbers[row]);
  }
  if (values.empty()) return 0;
  std::ranges::sort(values);
  const auto at = [&](std::size_t percent) { return values[values.size() * percent / 100]; };
  return shortest_decimal(std::nextafter(at(45), -endless), at(55), at(50));
}

std::vector<std::string> commonest_categories(const Column& column, std::size_t most) {
  std::vector<std::size_t> counts(column.categories.size());
  for (const std::int32_t code : column.codes) {
    if (code != Column::missing_code) ++counts[code];
  }
  std::vector<std::size_t> codes(named_categories(column));
  std::iota(codes.begin(), codes.end(), 0);
  std::erase_if(codes, [&](std::size_t code) { return counts[code] == 0; });
  std::ranges::stable_sort(codes, std::greater(), [&](std::size_t code) { return counts[code]; });
  codes.resize(std::min(codes.size(), most));
  std::ranges::sort(codes);
  std::vector<std::string> categories;
  categories.reserve(codes.size());
  for (const std::size_t code : codes) categories.push_back(column.categories[code]);
  return categories;
}

}  // namespace

Binning learned_binning(const Column& column, std::vector<double> focus, std::size_t max_cuts,
                        std::span<const double> thresholds) {
  Binning binning{column.name, column.kind, {}, {}, column.has_missing()};
  if (column.numeric()) {
    // However rare a flag's other value is, it gets its cut.
    double least = endless, most = -endless;
    for (const double value : column.numbers) least = std::min(least, value), most = std::max(most, value);
    if (least < most) focus.insert(focus.end(), {least, most});
    binning.typical = typical_value(column);
    binning.cuts = quantile_cuts(std::move(focus), max_cuts);
    if (!thresholds.empty()) binning.cuts = chosen_thresholds(thresholds, binning.cuts, max_cuts);
    binning.cuts = (thresholds.empty() ? shortest_cuts : readable_thresholds)(column, binning);
  } else {
    binning.categories = commonest_categories(column, max_cuts);
  }
  return binning;
}

Binning mean_binning(const Column& column) {
  if (column.numeric()) return {column.name, column.kind, {mean_cut(column)}, {}, true};
  const auto named = std::span(column.categories).first(named_categories(column));
  return {column.name, column.kind, {}, {named.begin(), named.end()}, true};
}

Binner::Binner(const Binning& binning, const Column& column) : cuts_(binning.cuts), missing_(binning.missing_bin()) {
  cuts_.resize(std::bit_ceil(cuts_.size() + 1) - 1, endless);
  std::unordered_map<std::string_view, Bin> named;
  for (std::size_t bin = 0; bin < binning.categories.size(); ++bin) named[binning.categories[bin]] = bin;
  bin_of_code_.push_back(missing_);
  for (const std::string& category : column.categories) {
    const auto found = named.find(category);
    bin_of_code_.push_back(found == named.end() ? missing_ - 1 : found->second);
  }
}

Bin Binner::bin_of(double value) const {
  // No branch on the value, since it could not be predicted.
  std::size_t below = 0;
  for (std::size_t step = (cuts_.size() + 1) / 2; step > 0; step /= 2)
    below += step * (cuts_[below + step - 1] <= value);
  return std::isnan(value) ? missing_ : static_cast<Bin>(below);
}

void Binner::write(const Column& column, std::span<const RowIndex> rows, Bin* out, std::size_t stride) const {
  for (const RowIndex row : rows) {
    *out = column.numeric() ? bin_of(column.numbers[row]) : bin_of_code_[column.codes[row] + 1];
    out += stride;
  }
}

}  // namespace rulegen
