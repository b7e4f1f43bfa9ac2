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
constexpr std::string_view study_way_out = "Choose another folder with --out, or delete this one";
constexpr std::size_t most_changes_named = 3;

/// Stands for a name, which may be any text, in the name of a file.
std::string name_tag(std::string_view name) { return fmt::format("{:016x}", Random(0, name)()); }

void put_now(const std::filesystem::path& folder, const std::string& name, std::string bytes) {
  CheckpointStore store(folder);
  store.put(name, std::move(bytes));
  store.flush();
}

template <class Value>
std::optional<Value> stored_part(const std::filesystem::path& folder, const std::string& name) {
  const std::optional<std::string> bytes = CheckpointStore(folder).peek(name);
  return bytes ? std::optional(from_bytes<Value>(*bytes)) : std::nullopt;
}

struct FolderClaim {
  std::uint32_t edition = 0;
  Manifest manifest;
  std::vector<std::string> first_release_datasets;  ///< Those on which release 0.1.0 has left work.
  bool from_first_release = false;

  bool operator==(const FolderClaim&) const = default;
  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& edition& manifest;
    if (version >= 1) archive& first_release_datasets;
    if constexpr (Archive::is_loading::value) from_first_release = version == 0;
  }
};

}  // namespace
}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::FolderClaim, 1)

namespace rulegen {

StudyFolder::StudyFolder(const Study& study)
    : study_(study),
      path_(study.datasets[0].settings.out.empty() ? "rulegen-study" : study.datasets[0].settings.out),
      state_(path_ / "study-state") {}

std::uint32_t StudyFolder::edition_for(const Manifest& wanted) const {
  // In this order, so that a manifest that another task writes in between does not seem damaged.
  const bool claimed = CheckpointStore(state_).has(manifest_part);
  const auto stored = stored_part<FolderClaim>(state_, manifest_part);
  if (!stored) {
    if (claimed) {
      throw InputError("{}: the record of which study this holds is damaged. {}", path_.string(), study_way_out);
    }
    for (const char* name : study_file::all) {
      if (!std::filesystem::exists(path_ / name)) continue;
      throw InputError("{} already has {}, but no runs of this study. Choose another folder with --out", path_.string(),
                       name);
    }
    return 1;
  }
  const std::vector<std::string> changes = manifest_changes(with_later_keys(stored->manifest, study_), wanted);
  if (changes.empty()) return stored->edition;
  // Until a run is done there is nothing to protect, and a mended study can start in the same folder.
  if (!std::filesystem::exists(edition_folder(stored->edition) / done_folder)) return stored->edition + 1;
  throw InputError("{} holds a different study: {}. {}", path_.string(), abridged(changes, most_changes_named),
                   study_way_out);
}

std::uint32_t StudyFolder::check() const { return edition_for(manifest_of(study_)); }

std::uint32_t StudyFolder::claim() const {
  Manifest wanted = manifest_of(study_);
  const FolderLock lock(state_, FolderLock::IfTaken::wait);
  FolderClaim claim{edition_for(wanted), std::move(wanted)};
  const auto stored = stored_part<FolderClaim>(state_, manifest_part);
  if (stored && stored->edition == claim.edition) {
    claim.first_release_datasets =
        stored->from_first_release ? datasets_with_work(claim.edition) : stored->first_release_datasets;
  }
  if (stored != claim) put_now(state_, manifest_part, to_bytes(claim));
  std::error_code still_in_use;
  std::filesystem::remove_all(edition_folder(claim.edition - 1), still_in_use);
  return claim.edition;
}

std::vector<std::string> StudyFolder::datasets_with_work(std::uint32_t edition) const {
  std::vector<std::string> names;
  for (std::size_t number = 0; number < study_.run_count(); ++number) {
    const StudyRun run = study_.run(number);
    const std::string& name = study_.datasets[run.dataset].name;
    if (!names.empty() && names.back() == name) continue;
    if (CheckpointStore(edition_folder(edition) / networks_folder / name_tag(name)).has(network_part) ||
        CheckpointStore(edition_folder(edition) / done_folder).has(part_name(run))) {
      names.push_back(name);
    }
  }
  return names;
}

bool StudyFolder::begun_by_first_release(std::size_t dataset) const {
  const auto claim = stored_part<FolderClaim>(state_, manifest_part);
  return claim && std::ranges::count(claim->first_release_datasets, study_.datasets[dataset].name) > 0;
}

std::optional<TrainedNetwork> StudyFolder::network(std::size_t dataset,
                                                   const std::function<std::optional<TrainedNetwork>()>& train) const {
  const std::filesystem::path folder =
      edition_folder(edition_) / networks_folder / name_tag(study_.datasets[dataset].name);
  const FolderLock lock(folder, FolderLock::IfTaken::wait);
  if (auto stored = stored_part<TrainedNetwork>(folder, network_part)) return stored;
  std::optional<TrainedNetwork> trained = train();
  // Where locks do not work, another task may have trained it too. All then go on with the one that is stored.
  if (auto stored = stored_part<TrainedNetwork>(folder, network_part)) return stored;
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
    if (auto stored = stored_part<RunRecord>(edition_folder(edition_) / folder, part_name(run))) return *stored;
  }
  return {};
}

void StudyFolder::save(const StudyRun& run, const RunRecord& record) const {
  put_now(edition_folder(edition_) / (record.done() ? done_folder : failed_folder), part_name(run), to_bytes(record));
}

}  // namespace rulegen
