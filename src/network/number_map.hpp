#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace rulegen::importer {

/// A function of a number, given by a list of cases. NaN is a key like any other; of equal keys, the first counts.
class NumberMap {
 public:
  using Cases = std::vector<std::pair<double, double>>;

  NumberMap(Cases cases, double otherwise);

  double operator()(double key) const {
    const double offset = key - first_key_;
    if (offset >= 0 && offset < direct_size_) {
      const auto position = static_cast<std::int64_t>(offset);
      if (first_key_ + static_cast<double>(position) == key) return direct_[position];
    }
    return search(key);
  }

  /// `outer` applied to this function's result.
  NumberMap then(const NumberMap& outer) const;
  const Cases& cases() const { return cases_; }
  double otherwise() const { return otherwise_; }

 private:
  double search(double key) const;

  Cases cases_;  ///< Sorted by key, NaN last.
  double otherwise_;
  std::vector<double> direct_;  ///< The results from `first_key_` on, when the keys lie close together.
  double first_key_ = 0;
  double direct_size_ = 0;
};

}  // namespace rulegen::importer
