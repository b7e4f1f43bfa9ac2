#include "running/study_folder.hpp"

#include "rulegen/cluster/folder_lock.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/random.hpp"
#include "rulegen/islands/bytes.hpp"
#include "rulegen/islands/checkpoint.hpp"

namespace rulegen {
namespace {

constexpr const char* manifest_part = "manifest";
constexpr const char* network_part = "network";
constexpr const char* done_folder = "done";
constexpr const char* failed_folder = "failed";
constexpr const char* networks_folder = "networks";
constexpr std::size_t most_changes_named = 3;

/// Stands for a name, which may be any text, in the name of a file.
std::string name_tag(std::string_view name) { return fmt::format("{:016x}", Random(0, name)()); }

void put_now(const std::filesystem::path& folder, const std::string& name, std::string bytes) {
  CheckpointStore store(folder);
  store.put(name, std::move(bytes));
  store.flush();
}

/// For parts that can be made again.
std::optional<std::string> part_if_sound(const std::filesystem::path& folder, const std::string& name) {
  try {
    return CheckpointStore(folder).get(name);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

StudyFolder::StudyFolder(const Study& study)
    : study_(study),
      path_(study.datasets[0].settings.out.empty() ? "rulegen-study" : study.datasets[0].settings.out),
      state_(path_ / "study-state") {}

bool StudyFolder::continues(const Manifest& wanted) const {
  const std::optional<std::string> stored = CheckpointStore(state_).get(manifest_part);
  if (!stored) {
    for (const char* name : study_file::all) {
      if (!std::filesystem::exists(path_ / name)) continue;
      throw InputError("{} already has {}, but no runs of this study. Choose another folder with --out", path_.string(),
                       name);
    }
    return false;
  }
  const std::vector<std::string> changes = manifest_changes(from_bytes<Manifest>(*stored), wanted);
  // Until a run is done there is nothing to protect, and a mended study can start in the same folder.
  if (changes.empty() || !std::filesystem::exists(state_ / done_folder)) return changes.empty();
  throw InputError("{} holds a different study: {}. Choose another folder with --out, or delete this one",
                   path_.string(), abridged(changes, most_changes_named));
}

void StudyFolder::check() const { continues(manifest_of(study_)); }

void StudyFolder::claim() const {
  const Manifest wanted = manifest_of(study_);
  if (!std::filesystem::exists(state_)) continues(wanted);  // So that a refusal leaves nothing behind.
  const FolderLock lock(state_, FolderLock::IfTaken::wait);
  if (!continues(wanted)) {
    for (const char* stale : {done_folder, failed_folder, networks_folder}) std::filesystem::remove_all(state_ / stale);
  }
  std::string bytes = to_bytes(wanted);
  if (CheckpointStore(state_).get(manifest_part) != bytes) put_now(state_, manifest_part, std::move(bytes));
}

std::optional<TrainedNetwork> StudyFolder::network(std::size_t dataset,
                                                   const std::function<std::optional<TrainedNetwork>()>& train) const {
  const std::filesystem::path folder = state_ / networks_folder / name_tag(study_.datasets[dataset].name);
  const FolderLock lock(folder, FolderLock::IfTaken::wait);
  if (const auto bytes = part_if_sound(folder, network_part)) return from_bytes<TrainedNetwork>(*bytes);
  std::optional<TrainedNetwork> trained = train();
  if (trained) put_now(folder, network_part, to_bytes(*trained));
  return trained;
}

// By names and not by number, so that a study can grow.
std::string StudyFolder::part_name(const StudyRun& run) const {
  return fmt::format("{}-{}-{}", name_tag(study_.datasets[run.dataset].name),
                     name_tag(study_.configurations[run.configuration].name), run.seed);
}

RunRecord StudyFolder::load(const StudyRun& run) const {
  for (const char* folder : {done_folder, failed_folder}) {
    if (const auto bytes = part_if_sound(state_ / folder, part_name(run))) return from_bytes<RunRecord>(*bytes);
  }
  return {};
}

void StudyFolder::save(const StudyRun& run, const RunRecord& record) const {
  put_now(state_ / (record.done() ? done_folder : failed_folder), part_name(run), to_bytes(record));
}

}  // namespace rulegen
