#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "identity.hpp"
#include "packing.hpp"
#include "rulegen/cluster/folder_lock.hpp"
#include "rulegen/islands/checkpoint.hpp"

namespace rulegen {

/// The parts of a checkpoint beside the islands, in the order in which a run puts them.
namespace checkpoint_part {
inline constexpr const char* identity = "identity";
inline constexpr const char* training = "training";
inline constexpr const char* network = "network";
inline constexpr const char* answers = "answers";
inline constexpr const char* written_rules = "written";  ///< The checksum of the finished rules.json.
inline constexpr const char* finished = "finished";      ///< All results are written. Holds what they were made for.
}  // namespace checkpoint_part

CheckpointStore checkpoint_in(const std::filesystem::path& folder);

/// The output folder, locked and known to hold this run or none. Rank 0 has it.
class RunFolder {
 public:
  /// Throws InputError when the folder holds another run or other files of our names, unless told to overwrite them.
  /// An automatic island count becomes that of the run in the folder, or else `cpus`.
  RunFolder(Settings& settings, const Checksums& checksums, Goal goal, bool overwrite, std::size_t cpus);

  const std::filesystem::path& path() const { return path_; }
  CheckpointStore& checkpoint() { return checkpoint_; }

  /// Whether an earlier start left this part.
  bool had(const char* part) { return resumed_ && checkpoint_.has(part); }
  template <class Value>
  std::optional<Value> load(const char* part) {
    const std::optional<std::string> bytes = resumed_ ? checkpoint_.get(part) : std::nullopt;
    return bytes ? std::optional(Packing<Value>::unpack(*bytes)) : std::nullopt;
  }
  template <class Value>
  void save(const char* part, const Value& value) {
    checkpoint_.put(part, Packing<Value>::pack(value));
  }
  void drop(const char* part) { checkpoint_.remove(part); }

 private:
  std::optional<Identity> stored_run();
  std::optional<Identity> unfinished_sound_run();
  void refuse_foreign_files() const;
  void start_afresh(const Settings& settings);

  std::filesystem::path path_;
  FolderLock lock_;
  CheckpointStore checkpoint_;
  bool resumed_ = false;
};

}  // namespace rulegen
