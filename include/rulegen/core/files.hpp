#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace rulegen {

/// The whole file. Throws InputError when it cannot be read or is longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces `path` in one step, once the bytes are on the disk: a crash or a full disk leaves the old file whole.
/// Throws std::system_error.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// CRC-32, continued from `so_far`.
std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far = 0);

}  // namespace rulegen
