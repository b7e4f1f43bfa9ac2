#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "checkpoint_file.hpp"
#include "layout.hpp"
#include "rulegen/islands/checkpoint.hpp"
#include "rulegen/islands/transport.hpp"

namespace rulegen {

/// Starts the names of manifests and shards.
inline constexpr std::string_view islands_prefix = "islands-";

/// A rank's islands at one generation, as bytes each.
struct Snapshot {
  std::uint64_t generation = 0;
  std::vector<std::string> islands;
};

/// Names the shards of one generation. It is written after them, and a generation without one does not count.
struct Manifest {
  std::uint64_t generation = 0;
  IslandRanges ranges;  ///< Of the job that wrote it: a shard for each that has islands.

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& generation& ranges;
  }
};

/// The islands in a checkpoint, as a file (a shard) for each range of them. Each rank writes its own and reads only the
/// shards that hold them, so no population passes through rank 0. Every rank makes each call.
class Shards {
 public:
  Shards(Transport& transport, CheckpointStore& store, std::string run, const IslandLayout& layout)
      : transport_(transport), store_(store), run_(std::move(run)), layout_(layout) {}

  /// This rank's islands from the newest generation whose files are all sound and this run's.
  std::optional<Snapshot> load();
  /// Keeps the generation last saved or loaded, and removes the others.
  void save(const Snapshot& snapshot);
  /// The generation last saved or loaded, or 0.
  std::uint64_t generation() const { return newest_ ? newest_->generation : 0; }
  bool holds(std::uint64_t generation) const { return newest_ && newest_->generation == generation; }

 private:
  std::optional<CheckpointFile> read(const std::string& name) const;
  void write(const std::string& name, std::string_view payload) const;
  std::vector<Manifest> manifests_newest_first() const;
  std::optional<Snapshot> read_own_islands(const Manifest& manifest) const;
  void write_own_islands(const Manifest& manifest, const Snapshot& snapshot) const;
  void remove_all_but(const Manifest& written) const;

  Transport& transport_;
  CheckpointStore& store_;
  std::string run_;
  const IslandLayout& layout_;
  std::optional<Manifest> newest_;
};

}  // namespace rulegen
