#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen::reading {

using Notes = std::vector<std::string>;

/// A user's text, cut short and with its control characters spelt out.
std::string excerpt(std::string_view text);

/// The excerpt in quotes.
std::string cited(std::string_view text);

/// The first few, each in quotes, and how many more there are.
std::string cited_list(std::span<const std::string> texts);

std::string printable(std::string_view text);
std::string aligned_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

/// "1 row", "2 rows".
std::string count_of(std::size_t count, std::string_view noun);

}  // namespace rulegen::reading
