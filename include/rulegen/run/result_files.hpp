#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "rulegen/core/file_draft.hpp"
#include "rulegen/islands/checkpoint.hpp"

namespace rulegen {

/// For each name, the checksums that the file may have if it is as rulegen wrote it.
using WrittenChecksums = std::map<std::string, std::vector<std::uint32_t>>;

/// The result files in a folder. Users edit them, and put files of their own among them, so a name does not say whose
/// a file is. This class records the checksum of all that it writes, and replaces or removes only what still has that
/// checksum. Any other file in the way is moved to a subfolder, `kept`, with a message.
class ResultFiles {
 public:
  /// The part of the checkpoint that holds the record. It describes the folder, and outlives any one run in it.
  static constexpr const char* record_part = "results";

  enum class State {
    absent,
    unchanged,
    edited,   ///< Since rulegen wrote it.
    unknown,  ///< Not on record: the user's, or from a release that kept no record.
  };

  ResultFiles(std::filesystem::path folder, const std::filesystem::path& checkpoint);

  const std::filesystem::path& folder() const { return folder_; }
  State state(const std::string& name) const;
  /// Unless the name is on record: takes a file with one of these checksums as unchanged, and any other as edited.
  void assume(const std::string& name, std::vector<std::uint32_t> checksums);

  /// Publishes the drafts, which are of files in this folder, and removes the `outdated` files that none replaces. No
  /// file changes unless all the drafts are on the disk; `when_ready` is called in between.
  void replace(std::deque<FileDraft>& drafts, std::span<const std::string> outdated = {},
               const std::function<void()>& when_ready = {});

 private:
  void save(const WrittenChecksums& record);
  void keep(std::span<const std::string> names) const;

  std::filesystem::path folder_;
  CheckpointStore store_;
  WrittenChecksums written_;
};

}  // namespace rulegen
