#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rulegen {

/// Text as one CSV cell: quoted where needed, and behind an apostrophe where a spreadsheet would run it as a formula.
/// Numbers and labels such as `-1`, `+` and `-ve` stay as they are.
std::string csv_cell(std::string_view text);

/// One line of such cells, with its line end.
std::string csv_line(std::span<const std::string> cells);

}  // namespace rulegen
