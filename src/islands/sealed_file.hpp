#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen {

/// Ends the name of every checkpoint file. Nothing else in the folder is ever removed.
inline constexpr std::string_view sealed_extension = ".rgc";

/// Writes the line `rulegen-checkpoint VERSION`, the payload, and the CRC-32 of both as eight hex digits.
void write_sealed(const std::filesystem::path& path, std::string_view payload);

/// The payload, or nothing when the file is missing or damaged. Throws InputError when it cannot be read, or when a
/// newer release wrote it.
std::optional<std::string> read_sealed(const std::filesystem::path& path);

/// The checkpoint files in `folder` whose names start with `prefix`, with the drafts that killed jobs left of such.
std::vector<std::filesystem::path> sealed_files(const std::filesystem::path& folder, std::string_view prefix);

}  // namespace rulegen
