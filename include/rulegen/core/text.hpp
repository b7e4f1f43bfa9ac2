#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rulegen {

/// ASCII letters in lower case; other bytes unchanged.
std::string lower_case(std::string_view text);

/// Without the spaces, tabs and line ends around it.
std::string_view trimmed(std::string_view text);

/// The shortest text that reads back as exactly `value`, with an exponent only when it is very large or small.
std::string number_text(double value);

/// The finite number that all of `text` spells.
std::optional<double> parse_number(std::string_view text);

/// The items with `separator` between them.
std::string joined(std::span<const std::string> items, std::string_view separator = ", ");

/// The fewest bytes to insert, delete or replace to turn one text into the other.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The candidate that is fewest edits from `word`, for "did you mean". Empty when there are none.
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

}  // namespace rulegen
