#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A column of dates is numeric: it holds days since 1970-01-01, with the time of day as a fraction.
namespace rulegen {

/// "2024-01-31", or "2024-01-31 10:30:00" when there is a time of day, with milliseconds if it has any.
std::string date_text(double days);

/// Reads 2024-01-31, and a time after a space or a T: 10:30, 10:30:00 or 10:30:00.25. A time with a zone (Z, +01:00) is
/// moved to UTC. Times count to the millisecond, so that `date_text` gives back the very same number.
std::optional<double> parse_iso_date(std::string_view text);

}  // namespace rulegen
