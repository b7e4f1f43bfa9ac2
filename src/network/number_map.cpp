#include "number_map.hpp"

#include <algorithm>
#include <cmath>

namespace rulegen::importer {
namespace {

bool before_with_nan_last(double left, double right) { return std::isnan(right) ? !std::isnan(left) : left < right; }

}  // namespace

NumberMap::NumberMap(Cases cases, double otherwise) : cases_(std::move(cases)), otherwise_(otherwise) {
  std::ranges::stable_sort(cases_, before_with_nan_last, &Cases::value_type::first);
  if (cases_.empty()) return;
  const double span = cases_.back().first - cases_.front().first;
  if (!(span <= 4.0 * static_cast<double>(cases_.size()) + 64)) return;
  first_key_ = cases_.front().first;
  direct_size_ = std::floor(span) + 1;
  direct_.resize(static_cast<std::size_t>(direct_size_));
  for (std::size_t i = 0; i < direct_.size(); ++i) direct_[i] = search(first_key_ + static_cast<double>(i));
}

NumberMap NumberMap::then(const NumberMap& outer) const {
  Cases composed = cases_;
  for (auto& entry : composed) entry.second = outer(entry.second);
  return {std::move(composed), outer(otherwise_)};
}

double NumberMap::search(double key) const {
  const auto found = std::ranges::lower_bound(cases_, key, before_with_nan_last, &Cases::value_type::first);
  return found == cases_.end() || before_with_nan_last(key, found->first) ? otherwise_ : found->second;
}

}  // namespace rulegen::importer
