#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace rulegen {

/// A file's next contents, written under a hidden name beside it and then renamed, so that readers see the old file or
/// the new one and never a part. No two drafts share a name, even on different nodes, so processes that write one file
/// at once need no lock. All calls throw std::system_error.
class FileDraft {
 public:
  explicit FileDraft(std::filesystem::path target);
  FileDraft(const FileDraft&) = delete;
  FileDraft& operator=(const FileDraft&) = delete;
  /// Removes the draft unless it was published.
  ~FileDraft();

  const std::filesystem::path& target() const { return target_; }
  /// The CRC-32 of the bytes so far.
  std::uint32_t checksum() const { return checksum_; }

  void append(std::string_view bytes);
  /// Ends the writing, and waits until the bytes are on the disk.
  void finish();
  /// Finishes, and replaces the target. `sync_folder` makes that survive a power cut.
  void publish();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path target_;
  std::filesystem::path path_;
  int descriptor_;
  std::uint32_t checksum_ = 0;
};

void sync_folder(const std::filesystem::path& folder);

/// Removes the drafts that killed processes left in `folder`, and spares those that may still be written to.
void remove_abandoned_drafts(const std::filesystem::path& folder);

}  // namespace rulegen
