#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen {

/// Ends the name of every checkpoint file. Other files in the folder are left alone.
inline constexpr std::string_view checkpoint_extension = ".rgc";

/// What a file is meant to be. It is written into the file, so that one copied from elsewhere or renamed is noticed.
struct FileLabel {
  std::string_view run;
  std::string_view name;
};

struct CheckpointFile {
  std::string payload;
  bool labelled = true;  ///< Files of version 1 have no label, and are taken for what their name says.
};

/// Writes the line `rulegen-checkpoint VERSION`, a line with the label, the payload, and the CRC-32 of all that as
/// eight hex digits.
void write_checkpoint_file(const std::filesystem::path& path, FileLabel label, std::string_view payload);

/// Nothing when the file is missing, is damaged or has another label. Throws InputError when it cannot be read, or when
/// a newer release wrote it.
std::optional<CheckpointFile> read_checkpoint_file(const std::filesystem::path& path, FileLabel label);

/// The checkpoint files in `folder` whose names start with `prefix`.
std::vector<std::filesystem::path> checkpoint_files(const std::filesystem::path& folder, std::string_view prefix);

}  // namespace rulegen
