#pragma once

#include <string_view>

namespace rulegen::reading {

/// Whether it looks like 2024-01-31, 31 Jan 2024, 2024-01 or 10:30:00.
bool is_date_or_time(std::string_view text);

/// Whether it looks like 9:30 or 21:28 pm, but not the score 2:1.
bool is_short_time(std::string_view text);

/// Whether it looks like 20240131.
bool is_compact_date(double value);

/// Whether it is in the range of a spreadsheet's count of days, or of a Unix time.
bool may_be_serial_date(double value);

}  // namespace rulegen::reading
