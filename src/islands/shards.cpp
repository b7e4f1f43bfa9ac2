#include "shards.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "checkpoint_file.hpp"
#include "local_island.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/file_draft.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/islands/bytes.hpp"

namespace rulegen {
namespace {

constexpr std::string_view manifest_suffix = ".manifest";

std::string manifest_name(const Manifest& manifest) {
  return fmt::format("{}{}{}{}", islands_prefix, manifest.generation, manifest_suffix, checkpoint_extension);
}

std::string shard_name(const Manifest& manifest, int range) {
  return fmt::format("{}{}.{}-{}{}", islands_prefix, manifest.generation, manifest.ranges.begin(range),
                     manifest.ranges.end(range) - 1, checkpoint_extension);
}

void add_file_names(const Manifest& manifest, std::set<std::string>& names) {
  names.insert(manifest_name(manifest));
  for (int range = 0; range < manifest.ranges.count(); ++range) names.insert(shard_name(manifest, range));
}

/// What can be checked of a shard that has no label.
bool fits(const std::vector<std::string>& shard, const Manifest& manifest, int range) {
  if (shard.size() != manifest.ranges.end(range) - manifest.ranges.begin(range)) return false;
  return LocalIsland::is_saved_at(shard.front(), manifest.ranges.begin(range), manifest.generation);
}

}  // namespace

std::optional<Snapshot> Shards::load() {
  const std::string listed = from_root(transport_, [&] { return to_bytes(manifests_newest_first()); });
  for (const Manifest& manifest : from_bytes<std::vector<Manifest>>(listed)) {
    std::optional<Snapshot> snapshot;
    together(transport_, [&] { snapshot = read_own_islands(manifest); });
    if (transport_.maximum(snapshot ? 0 : 1) == 0) {
      newest_ = manifest;
      return snapshot;
    }
    if (transport_.is_root()) {
      say("The checkpoint of generation {} is damaged, or has a file of another generation or run; going further back",
          manifest.generation);
    }
  }
  return std::nullopt;
}

void Shards::save(const Snapshot& snapshot) {
  const Manifest manifest{snapshot.generation, layout_.ranges};
  together(transport_, [&] { write_own_islands(manifest, snapshot); });
  together(transport_, [&] {
    if (!transport_.is_root()) return;
    store_.flush();
    write(manifest_name(manifest), to_bytes(manifest));
    remove_all_but(manifest);
  });
  newest_ = manifest;
}

std::optional<CheckpointFile> Shards::read(const std::string& name) const {
  return read_checkpoint_file(store_.folder() / name, {run_, name});
}

void Shards::write(const std::string& name, std::string_view payload) const {
  write_checkpoint_file(store_.folder() / name, {run_, name}, payload);
}

std::vector<Manifest> Shards::manifests_newest_first() const {
  std::filesystem::create_directories(store_.folder());
  std::vector<Manifest> manifests;
  for (const auto& path : checkpoint_files(store_.folder(), islands_prefix)) {
    if (path.stem().extension() != manifest_suffix) continue;
    const auto file = read(path.filename());
    if (!file) {
      say("{} is damaged, or of another generation or run; leaving that checkpoint out", path.string());
      continue;
    }
    const std::size_t islands = manifests.emplace_back(from_bytes<Manifest>(file->payload)).ranges.islands();
    if (islands != layout_.islands()) {
      throw InputError("{}: islands.count was {}, and is now {}", path.string(), islands, layout_.islands());
    }
  }
  std::ranges::sort(manifests, std::greater(), &Manifest::generation);
  return manifests;
}

std::optional<Snapshot> Shards::read_own_islands(const Manifest& manifest) const {
  Snapshot snapshot{manifest.generation, {}};
  std::vector<std::string> shard;
  int range_read = -1;
  const auto listing = read(manifest_name(manifest));
  if (!listing) return std::nullopt;
  for (const std::size_t island : layout_.islands_of(transport_.rank())) {
    const int range = manifest.ranges.range_of(island);
    if (std::exchange(range_read, range) != range) {
      const auto file = read(shard_name(manifest, range));
      if (!file || file->labelled != listing->labelled) return std::nullopt;
      shard = from_bytes<std::vector<std::string>>(file->payload);
      if (!file->labelled && !fits(shard, manifest, range)) return std::nullopt;
    }
    snapshot.islands.push_back(std::move(shard.at(island - manifest.ranges.begin(range))));
  }
  return snapshot;
}

void Shards::write_own_islands(const Manifest& manifest, const Snapshot& snapshot) const {
  std::map<int, std::vector<std::string>> shards;
  auto bytes = snapshot.islands.begin();
  for (const std::size_t island : layout_.islands_of(transport_.rank()))
    shards[manifest.ranges.range_of(island)].push_back(*bytes++);
  for (const auto& [range, islands] : shards) write(shard_name(manifest, range), to_bytes(islands));
}

void Shards::remove_all_but(const Manifest& written) const {
  std::set<std::string> kept;
  add_file_names(written, kept);
  if (newest_) add_file_names(*newest_, kept);
  auto files = checkpoint_files(store_.folder(), islands_prefix);
  // Manifests first, or a job killed here would leave one that seems damaged.
  std::partition(files.begin(), files.end(),
                 [](const auto& path) { return path.stem().extension() == manifest_suffix; });
  for (const auto& path : files) {
    if (!kept.contains(path.filename())) std::filesystem::remove(path);
  }
  remove_abandoned_drafts(store_.folder());
}

}  // namespace rulegen
