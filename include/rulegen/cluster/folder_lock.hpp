#pragma once

#include <filesystem>

namespace rulegen {

/// Keeps other jobs out of a folder. The kernel holds the lock, so it ends with the process, however that ends.
/// It does not keep out the holder's own threads. Some file systems grant every lock, so it only saves wasted work:
/// what is written in the folder must stay whole without it.
class FolderLock {
 public:
  /// The empty file in the folder that carries the lock. It is removed with the lock, and means nothing without it.
  static constexpr const char* file_name = ".lock";

  /// Waiting ends in a refusal too when the process is asked to stop.
  enum class IfTaken { refuse, wait };

  /// Makes the folder if needed. Throws InputError when it cannot, or when another job has it. One rank takes it.
  explicit FolderLock(const std::filesystem::path& folder, IfTaken if_taken = IfTaken::refuse);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace rulegen
