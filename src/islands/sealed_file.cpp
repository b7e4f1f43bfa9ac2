#include "sealed_file.hpp"

#include <limits>

#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"

namespace rulegen {
namespace {

constexpr std::string_view checkpoint_heading = "rulegen-checkpoint 1\n";
constexpr std::size_t seal_size = 8;

std::string seal_of(std::string_view bytes) { return fmt::format("{:08x}", checksum(bytes)); }

}  // namespace

void write_sealed(const std::filesystem::path& path, std::string_view payload) {
  std::string bytes;
  bytes.reserve(checkpoint_heading.size() + payload.size() + seal_size);
  bytes.append(checkpoint_heading).append(payload);
  bytes += seal_of(bytes);
  write_atomically(path, bytes);
}

std::optional<std::string> read_sealed(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return std::nullopt;
  std::string bytes = read_file(path, std::numeric_limits<std::size_t>::max());
  if (bytes.size() < checkpoint_heading.size() + seal_size) return std::nullopt;
  const std::size_t sealed = bytes.size() - seal_size;
  if (!bytes.ends_with(seal_of({bytes.data(), sealed}))) return std::nullopt;
  // After the checksum, so that a flipped bit in the version reads as damage.
  if (!bytes.starts_with(checkpoint_heading)) {
    throw InputError("{}: a newer release of rulegen wrote this checkpoint; resume it with that one", path.string());
  }
  bytes.resize(sealed);
  bytes.erase(0, checkpoint_heading.size());
  return bytes;
}

std::vector<std::filesystem::path> sealed_files(const std::filesystem::path& folder, std::string_view prefix) {
  std::vector<std::filesystem::path> files;
  if (!std::filesystem::is_directory(folder)) return files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::string name = entry.path().filename();
    if (name.starts_with('.') && name.ends_with(".part")) name = entry.path().stem().string().substr(1);
    if (name.starts_with(prefix) && name.ends_with(sealed_extension)) files.push_back(entry.path());
  }
  return files;
}

}  // namespace rulegen
