#pragma once

#include <filesystem>

namespace rulegen {

/// Keeps other jobs out of a folder. The kernel holds the lock, so it ends with the process, however that ends.
class FolderLock {
 public:
  /// The empty file in the folder that carries the lock. It is removed with the lock, and means nothing without it.
  static constexpr const char* file_name = ".lock";

  /// Makes the folder if needed. Throws InputError when it cannot, or when another job has it. One rank takes it.
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace rulegen
