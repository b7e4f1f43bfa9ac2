#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rulegen::reading {

/// How one column writes its numbers.
struct NumberStyle {
  static constexpr char unsettled = '\0';  ///< Either mark; but a cell such as 1,234 is then no number.

  char decimal = '.';
  std::string_view unit;  ///< A percent or currency sign that cells may carry.
};

/// Reads digits with a sign, this decimal mark and an exponent, as a finite number.
bool read_plain_number(std::string_view text, char decimal, double& value);

/// Also reads grouped thousands, the style's unit (12% is 0.12), and negatives as in (5), 5- and with a true minus.
std::optional<double> read_number(std::string_view text, NumberStyle style);

/// The percent or currency sign in `text`; empty when there is none.
std::string_view unit_in(std::string_view text);

/// Whether `text` is a number in any style.
bool looks_numeric(std::string_view text);

}  // namespace rulegen::reading
