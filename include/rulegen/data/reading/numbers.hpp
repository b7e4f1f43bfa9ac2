#pragma once

#include <fast_float/fast_float.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rulegen::reading {

/// How one column writes its numbers.
struct NumberStyle {
  static constexpr char unsettled = '\0';  ///< Either mark is read, and a cell such as 1,234 is refused.

  char decimal = '.';
  std::string_view unit;  ///< A percent or currency sign that cells may carry.
  bool bare = false;      ///< The first rows have amounts with no sign, so a later 12% might be 12 or 0.12.
};

/// Reads digits with a sign, this decimal mark and an exponent, as a finite number.
inline bool read_plain_number(std::string_view text, char decimal, double& value) {
  if (text.empty()) return false;
  // The sign is taken here without a branch, which would be mispredicted for half of a centred column.
  const bool negative = text.front() == '-';
  const char* begin = text.data() + static_cast<int>(negative);
  const char* end = text.data() + text.size();
  const fast_float::parse_options format(fast_float::chars_format::general, decimal);
  const auto result = fast_float::from_chars_advanced(begin, end, value, format);
  if (result.ec != std::errc() || result.ptr != end || *begin == '-' || !std::isfinite(value)) return false;
  value = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) | static_cast<std::uint64_t>(negative) << 63);
  return true;
}

/// Whether a double may lose what tells this cell from others: the zero of 038, or the last of 16 digits or more.
inline bool may_be_code(std::string_view text) {
  // The first two bytes are tested at once, since 0.5 would mislead a branch on the first.
  if (text.size() > 1 && static_cast<unsigned>((text[0] << 8) + text[1] - ('0' << 8) - '0') < 10) return true;
  return text.size() >= 16 && text.find_first_not_of("0123456789", text[0] == '-' ? 1 : 0) == std::string_view::npos;
}

/// Also reads grouped thousands, the style's unit (12% is 12), and negatives as in (5), 5- and with a true minus.
std::optional<double> read_number(std::string_view text, NumberStyle style);

/// The percent or currency sign in `text`; empty when there is none.
std::string_view unit_in(std::string_view text);

/// A cell's unit, and its value with each decimal mark.
struct Readings {
  std::string_view unit;
  std::optional<double> with_point;
  std::optional<double> with_comma;
};

Readings read_in_any_style(std::string_view text);

/// Whether `text` is a number in any style.
bool looks_numeric(std::string_view text);

}  // namespace rulegen::reading
