#include "rulegen/core/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "rulegen/core/error.hpp"

namespace rulegen {
namespace {

class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  int number() const { return number_; }

 private:
  int number_;
};

bool write_and_sync(const Descriptor& file, std::string_view bytes) {
  if (file.number() < 0) return false;
  while (!bytes.empty()) {
    const ssize_t written = ::write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return ::fsync(file.number()) == 0;
}

}  // namespace

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const auto unreadable = [&] {
    return InputError("{}: cannot read it: {}", path.string(), std::generic_category().message(errno));
  };
  const auto too_long = [&] { return InputError("{}: larger than the limit of {} bytes", path.string(), max_bytes); };

  std::string bytes;
  std::error_code no_size;  // A pipe has none.
  if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
    if (size > max_bytes) throw too_long();
    bytes.reserve(size);
  }
  const Descriptor file(path, O_RDONLY);
  if (file.number() < 0) throw unreadable();
  std::array<char, 1 << 16> block;
  while (const ssize_t count = ::read(file.number(), block.data(), block.size())) {
    if (count < 0 && errno != EINTR) throw unreadable();
    if (count > 0) bytes.append(block.data(), count);
    if (bytes.size() > max_bytes) throw too_long();
  }
  return bytes;
}

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
  const auto folder = path.has_parent_path() ? path.parent_path() : ".";
  // A fixed name, so that the next write clears away what a killed job left.
  const auto draft = folder / ("." + path.filename().string() + ".part");
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  if (!write_and_sync(file, bytes) || ::rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category(), path.string() + ": cannot write it");
  }
  // Makes the rename durable. Some network file systems cannot sync a folder, and the file is whole either way.
  ::fsync(Descriptor(folder, O_RDONLY | O_DIRECTORY).number());
}

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // zlib would restart on a null pointer.
  return crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace rulegen
