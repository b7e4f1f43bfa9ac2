#include "checkpoint_file.hpp"

#include <limits>

#include "rulegen/core/error.hpp"
#include "rulegen/core/file_draft.hpp"
#include "rulegen/core/files.hpp"

namespace rulegen {
namespace {

constexpr std::string_view version_line = "rulegen-checkpoint 2\n";
constexpr std::string_view unlabelled_version_line = "rulegen-checkpoint 1\n";
constexpr std::size_t checksum_digits = 8;

std::string checksum_text(std::uint32_t sum) { return fmt::format("{:08x}", sum); }

std::string heading_of(FileLabel label) { return fmt::format("{}{} {}\n", version_line, label.name, label.run); }

}  // namespace

void write_checkpoint_file(const std::filesystem::path& path, FileLabel label, std::string_view payload) {
  FileDraft draft(path);
  draft.append(heading_of(label));
  draft.append(payload);
  draft.append(checksum_text(draft.checksum()));
  draft.publish();
  sync_folder(path.parent_path());
}

std::optional<CheckpointFile> read_checkpoint_file(const std::filesystem::path& path, FileLabel label) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  std::string bytes = read_file(path, std::numeric_limits<std::size_t>::max());
  if (bytes.size() < version_line.size() + checksum_digits) return std::nullopt;
  const std::size_t checked = bytes.size() - checksum_digits;
  if (!bytes.ends_with(checksum_text(checksum({bytes.data(), checked})))) return std::nullopt;
  bytes.resize(checked);
  // After the checksum, so that a flipped bit in the version reads as damage.
  const bool labelled = !bytes.starts_with(unlabelled_version_line);
  if (labelled && !bytes.starts_with(version_line)) {
    throw InputError("{}: a newer release of rulegen wrote this checkpoint; resume it with that one", path.string());
  }
  const std::string heading = labelled ? heading_of(label) : std::string(unlabelled_version_line);
  if (!bytes.starts_with(heading)) return std::nullopt;
  bytes.erase(0, heading.size());
  return CheckpointFile{std::move(bytes), labelled};
}

std::vector<std::filesystem::path> checkpoint_files(const std::filesystem::path& folder, std::string_view prefix) {
  std::vector<std::filesystem::path> files;
  if (!std::filesystem::is_directory(folder)) return files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(prefix) && name.ends_with(checkpoint_extension)) files.push_back(entry.path());
  }
  return files;
}

}  // namespace rulegen
