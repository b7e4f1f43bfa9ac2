#include "cells/date_forms.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "cells/calendar.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

/// The text with 9 for each run of digits and M for each month's name.
std::string outline_of(std::string_view text) {
  std::string outline;
  for (const char letter : lower_case(text.substr(0, 40))) {
    const bool digit = letter >= '0' && letter <= '9';
    if (!digit || !outline.ends_with('9')) outline += digit ? '9' : letter;
  }
  for (const std::string_view month : month_abbreviations) {
    if (const auto at = outline.find(month); at != std::string::npos)
      return outline.replace(at, outline.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at) - at, "M");
  }
  return outline;
}

/// Whether it looks like 2024-01.
bool is_month(std::string_view text) {
  return text.size() == 7 && text[4] == '-' && outline_of(text) == "9-9" && text >= "19" && text < "21";
}

}  // namespace

bool is_short_time(std::string_view text) {
  const std::size_t colon = text.find(':');
  return colon <= 2 && outline_of(text).starts_with("9:9") &&
         std::min(text.find_first_not_of("0123456789", colon + 1), text.size()) == colon + 3;
}

bool is_date_or_time(std::string_view text) {
  constexpr std::size_t shortest_date = 6;  // 1/2/24; shorter ones are versions and codes.
  const std::string outline = outline_of(text);
  const auto starts = [&](std::initializer_list<std::string_view> forms) {
    return std::ranges::any_of(forms, [&](std::string_view form) { return outline.starts_with(form); });
  };
  return starts({"9:9:9"}) || is_month(text) ||
         (text.size() >= shortest_date && starts({"9-9-9", "9/9/9", "9 M 9", "9-M-9", "M 9, 9"})) ||
         (text.size() >= shortest_date + 2 && starts({"9.9.9"}) && !starts({"9.9.9."}));
}

bool is_compact_date(double value) {
  if (value < 1900'01'01 || value > 2100'12'31) return false;
  const auto date = static_cast<int>(value);
  return date / 100 % 100 >= 1 && date / 100 % 100 <= 12 && date % 100 >= 1 && date % 100 <= 31;
}

bool may_be_serial_date(double value) {
  // Days of the years 1910 to 2099; seconds and milliseconds of 1973 to 2099.
  return (value >= 3654 && value <= 73050) || (value >= 1e8 && value <= 4.1e9) || (value >= 1e11 && value <= 4.1e12);
}

}  // namespace rulegen::reading
