#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace rulegen {

/// The longest PLA file that is read.
inline constexpr std::size_t max_pla_bytes = std::size_t{16} << 20;
inline constexpr std::size_t max_pla_inputs = 1'000'000;
/// The budget of `rulegen simplify`: some seconds' work.
inline constexpr std::uint64_t default_pla_steps = 2'000'000'000;

/// The cover with the fewest cubes of a one-output PLA in the Berkeley format, as a PLA. Its first line is a comment
/// that gives the cubes before and after, and says "proven minimal" only when that was proved within `steps`; past
/// them the cover is still equivalent and no larger than the input. Throws InputError that names `source` and the line.
std::string simplify_pla(std::string_view text, std::string_view source, std::uint64_t steps = default_pla_steps);

}  // namespace rulegen
