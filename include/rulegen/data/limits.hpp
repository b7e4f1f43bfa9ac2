#pragma once

#include <cstddef>

/// What the table readers accept. A stream has no limit on its rows, cells or bytes.
namespace rulegen::table_limits {

constexpr std::size_t rows = 10'000'000;
constexpr std::size_t columns = 20'000;
constexpr std::size_t cells = 200'000'000;
constexpr std::size_t classes = 1'000;
constexpr std::size_t categories = 10'000;  ///< In a column that is used.
constexpr std::size_t cell_bytes = 1 << 20;
constexpr std::size_t row_bytes = 16 << 20;
constexpr std::size_t text_bytes = std::size_t{1} << 30;  ///< The distinct text cells of all columns.
constexpr std::size_t file_bytes = std::size_t{4} << 30;  ///< After unpacking.
/// A gzip file that unpacks to more than `freely_packed_bytes` may be at most this many times its packed size.
constexpr std::size_t packing_ratio = 250;
constexpr std::size_t freely_packed_bytes = 128 << 20;

}  // namespace rulegen::table_limits
