#include "rulegen/core/files.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "rulegen/core/error.hpp"
#include "rulegen/core/file_draft.hpp"

namespace rulegen {
namespace {

class Descriptor {
 public:
  explicit Descriptor(const std::filesystem::path& path) : number_(::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }
  int number() const { return number_; }

 private:
  int number_;
};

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
  const Descriptor file(path);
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
  FileDraft draft(path);
  draft.append(bytes);
  draft.publish();
  sync_folder(path.parent_path());
}

std::uint32_t checksum(std::string_view bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // zlib would restart on a null pointer.
  return crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace rulegen
