#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/core/display.hpp"

namespace rulegen::reading {

using Notes = std::vector<std::string>;

/// A user's text, cut short and with its control characters spelt out.
std::string excerpt(std::string_view text);

/// The excerpt in quotes.
std::string cited(std::string_view text);

/// The first few, each in quotes, and how many more there are.
std::string cited_list(std::span<const std::string> texts);

/// Appends the first few of the columns' notes, and says how many more there are.
void append_column_notes(Notes& notes, const Notes& of_columns);

}  // namespace rulegen::reading
