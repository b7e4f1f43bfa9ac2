#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace rulegen {

/// Counts the predicted numbers that lie far outside what the model gave in training. A score goes on in a straight
/// line where no training row was, so such a number is a guess, or shows a cell in the wrong unit.
class RangeCheck {
 public:
  /// Without a range it passes every number.
  explicit RangeCheck(std::optional<std::pair<double, double>> training) : training_(std::move(training)) {}

  /// The predictions of the next rows.
  void count(std::span<const double> numbers);
  /// The count in words, with the first such rows. Empty when there are none.
  std::string summary() const;

 private:
  std::optional<std::pair<double, double>> training_;
  std::uint64_t rows_ = 0;
  std::uint64_t far_ = 0;
  std::vector<std::string> first_;
};

}  // namespace rulegen
