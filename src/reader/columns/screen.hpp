#pragma once

#include <string>
#include <string_view>

#include "rulegen/data/left_out.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen::reading {

/// `no_values`, `constant` or nothing. One value beside missing cells is not constant.
std::string lack_of_variety(const Column& column);

/// Why rules on this column would not hold for new rows; empty when they may. Labels play no part, since some rows are
/// test rows.
std::string screen_column(const Column& column, bool first);

/// As id, customerID and "Sample code number" do.
bool names_an_identifier(std::string_view name);

}  // namespace rulegen::reading
