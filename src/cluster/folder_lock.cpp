#include "rulegen/cluster/folder_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"

namespace rulegen {
namespace {

/// False when the holder before us removed the file between our opening and locking it.
bool still_named(int descriptor, const std::filesystem::path& path) {
  struct stat opened {};
  struct stat named {};
  return ::fstat(descriptor, &opened) == 0 && ::stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

/// The locked file, or -1 when another process has it.
int try_lock_file(const std::filesystem::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    throw InputError("{}: cannot write there: {}", path.parent_path().string(), std::generic_category().message(errno));
  }
  // Not flock, which reaches no further than the node on GPFS.
  struct flock whole_file {};
  whole_file.l_type = F_WRLCK;
  whole_file.l_whence = SEEK_SET;
  if (::fcntl(descriptor, F_SETLK, &whole_file) == 0) {
    if (still_named(descriptor, path)) return descriptor;
  } else if (errno != EAGAIN && errno != EACCES) {
    // Lustre mounted without `flock`. Refusing would leave its users with nowhere to write.
    say("{} is on a file system without locks; take care that no other job uses it", path.parent_path().string());
    return descriptor;
  }
  ::close(descriptor);
  return -1;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder, IfTaken if_taken) : path_(folder / file_name) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError("{}: cannot make this folder: {}", folder.string(), error.message());
  // A job that was just killed needs a moment to be gone.
  for (int attempt = 0; attempt < 20 || (if_taken == IfTaken::wait && !should_stop()); ++attempt) {
    descriptor_ = try_lock_file(path_);
    if (descriptor_ >= 0) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  throw InputError("{}: another job is using this folder; wait for it, or choose another with --out", folder.string());
}

FolderLock::~FolderLock() {
  ::unlink(path_.c_str());
  ::close(descriptor_);
}

}  // namespace rulegen
