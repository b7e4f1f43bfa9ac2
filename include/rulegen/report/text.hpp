#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/rules/rule_base.hpp"
#include "rulegen/rules/score.hpp"

namespace rulegen {

/// Users' text for one line of a terminal: control characters are spelt out, as `\n` or `\x1b`.
std::string printable(std::string_view text);

/// "96.4%", or "-" when not known. Only all rows are 100%, and only none are 0%.
std::string percent_text(Share share);
std::string percent_text(double fraction);

/// "12,680"
std::string count_text(std::uint64_t count);
/// "1 rule", "1,200 rules"
std::string count_text(std::uint64_t count, std::string_view noun);

/// "age >= 40", "sex = f", "home in {rent, parents}", "(age < 30 or missing)"
std::string premise_text(const Premise& premise);

/// The premises joined by "and".
std::string condition_text(const Rule& rule);

/// The first few items, and how many more there are.
std::string abridged(std::vector<std::string> items, std::size_t most);

/// Rows of printable cells as lines with aligned columns. `alignment` has an `l` or an `r` for each column.
std::string aligned_text(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

}  // namespace rulegen
