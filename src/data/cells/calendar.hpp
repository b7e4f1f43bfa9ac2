#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "rulegen/data/options.hpp"

namespace rulegen::reading {

using DateOrder = DataOptions::DateOrder;

constexpr std::array<std::string_view, 12> month_abbreviations = {"jan", "feb", "mar", "apr", "may", "jun",
                                                                  "jul", "aug", "sep", "oct", "nov", "dec"};

/// The days since 1970-01-01 of a date such as 2024-01-31, 20240131, 2024-01, 31 Jan 2024 or Jan 31, 2024, with or
/// without a time. One whose order does not show in its form, such as 01/02/2024, is read in `order`, and not at all
/// if that is `detect`.
std::optional<double> read_date(std::string_view text, DateOrder order);

}  // namespace rulegen::reading
