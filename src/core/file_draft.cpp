#include "rulegen/core/file_draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "rulegen/core/files.hpp"

namespace rulegen {
namespace {

/// We cannot ask whether a process on another node lives, but no draft goes this long without a write.
constexpr std::chrono::hours longest_pause(1);

std::uint32_t host_number() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return checksum(name.data());
}

/// `.NAME.draft-HOST-PROCESS-RANDOM`. The last part tells threads apart, and containers that number processes alike.
std::filesystem::path draft_path(const std::filesystem::path& target) {
  return target.parent_path() / fmt::format(".{}.draft-{:08x}-{}-{:08x}", target.filename().string(), host_number(),
                                            ::getpid(), std::random_device()());
}

bool is_abandoned_draft(const std::filesystem::directory_entry& entry) {
  unsigned host = 0;
  int process = 0;
  unsigned random = 0;
  if (std::sscanf(entry.path().extension().c_str(), ".draft-%8x-%9d-%8x", &host, &process, &random) != 3) return false;
  if (host == host_number() && ::kill(process, 0) != 0 && errno == ESRCH) return true;  // Signal 0 only asks.
  std::error_code gone;
  const auto written = entry.last_write_time(gone);
  return !gone && std::filesystem::file_time_type::clock::now() - written > longest_pause;
}

}  // namespace

FileDraft::FileDraft(std::filesystem::path target)
    : target_(std::move(target)),
      path_(draft_path(target_)),
      descriptor_(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

FileDraft::~FileDraft() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!path_.empty()) ::unlink(path_.c_str());
}

void FileDraft::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), target_.string() + ": cannot write it");
}

void FileDraft::append(std::string_view bytes) {
  checksum_ = rulegen::checksum(bytes, checksum_);
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(written);
  }
}

void FileDraft::finish() {
  if (descriptor_ >= 0 && (::fsync(descriptor_) != 0 || ::close(std::exchange(descriptor_, -1)) != 0)) fail();
}

void FileDraft::publish() {
  finish();
  if (::rename(path_.c_str(), target_.c_str()) != 0) fail();
  path_.clear();
}

// Some network file systems cannot sync a folder, and its files are whole either way.
void sync_folder(const std::filesystem::path& folder) {
  const int descriptor = ::open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

void remove_abandoned_drafts(const std::filesystem::path& folder) {
  std::error_code ignored;  // A draft that stays only takes room.
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (is_abandoned_draft(entry)) std::filesystem::remove(entry.path(), ignored);
  }
}

}  // namespace rulegen
