#pragma once

#include <optional>

namespace rulegen::reasons {

/// The values that may be proposed between two cuts: those with so many decimals, from `low` to `high`.
struct NumberRange {
  double low = 0;  ///< Either end may be infinite.
  double high = 0;
  double steps_per_unit = 1;

  /// The whole numbers from `from` and below `to`, if there are any.
  static std::optional<NumberRange> whole(double from, double to);
  /// The numbers there with at least so many decimals, and as many more as it takes to have one.
  static NumberRange decimal(double from, double to, int decimals);

  /// The part from `least` to `most`, if it has a value.
  std::optional<NumberRange> within(double least, double most) const;
  /// The value nearest to a cell; for a missing one, an end.
  double nearest(double cell) const;
  /// The value with these decimals that lies so many steps from `number`. It may lie outside the range.
  double stepped(double number, int steps) const;
  bool contains(double number) const { return number >= low && number <= high; }
};

}  // namespace rulegen::reasons
