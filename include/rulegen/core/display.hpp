#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen {

/// Users' text for one line of a terminal: control characters are spelt out, as `\n` or `\x1b`.
std::string printable(std::string_view text);

/// "12,680"
std::string count_text(std::uint64_t count);
/// "1 rule", "1,200 rules"
std::string count_text(std::uint64_t count, std::string_view noun);

/// The first few items, and how many more there are.
std::string abridged(std::vector<std::string> items, std::size_t most);

/// Rows of printable cells as lines with aligned columns. `alignment` has an `l` or an `r` for each column.
std::string aligned_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

}  // namespace rulegen
