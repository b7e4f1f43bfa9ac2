#pragma once

#include <filesystem>
#include <future>
#include <optional>
#include <string>
#include <string_view>

namespace rulegen {

/// A run's checkpoint: a folder of its own that every rank can reach, such as OUT/checkpoint. It holds named parts,
/// which only rank 0 puts and gets, and the islands, which run_archipelago keeps. Every file is written atomically,
/// synced, versioned and checksummed, and every part twice, so that one damaged file loses nothing.
class CheckpointStore {
 public:
  /// Touches nothing.
  explicit CheckpointStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  const std::filesystem::path& folder() const { return folder_; }

  /// Adds or replaces a part, in the background and after the parts before it. `name` is a lower-case word. A part
  /// that is put with the tag of a `run` can only be got with that tag.
  void put(const std::string& name, std::string bytes, const std::string& run = "");
  /// Waits until all parts are on the disk, and throws std::system_error if one could not be written. The other calls
  /// and run_archipelago do so too; call it when a run ends without them.
  void flush();

  /// The part, if it was ever put. Throws InputError when both copies are damaged, or a newer release wrote it.
  std::optional<std::string> get(const std::string& name, const std::string& run = "");
  /// The untagged part, if a copy of it is sound. It mends nothing, so another process may be putting that part.
  std::optional<std::string> peek(const std::string& name) const;
  bool has(const std::string& name);
  /// Drops a part that is no longer needed, such as the state of a training that has ended.
  void remove(const std::string& name);
  /// Drops the islands and all parts but one, for a fresh start.
  void clear(std::string_view spared = "");
  /// Makes `folder` this store's, and takes all but the part `spared` along: the part `first` before any other, and the
  /// islands last. So a job that is killed meanwhile leaves a sound checkpoint there, of an earlier stage.
  void move_to(const std::filesystem::path& folder, std::string_view first, std::string_view spared);

 private:
  std::filesystem::path folder_;
  std::future<void> writing_;
};

}  // namespace rulegen
