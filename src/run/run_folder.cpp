#include "run_folder.hpp"

#include <algorithm>

#include "outputs.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

constexpr std::string_view way_out = "Choose another folder with --out, or replace what is there with --overwrite";

std::vector<std::string> outputs_present(const std::filesystem::path& folder) {
  std::vector<std::string> present;
  for (const char* name : output_file::all) {
    if (std::filesystem::exists(folder / name)) present.emplace_back(name);
  }
  return present;
}

void refuse_tables_among_outputs(const Settings& settings) {
  for (const char* name : output_file::all) {
    const std::filesystem::path output = settings.out_folder() / name;
    if (same_file(output, settings.data.file) || same_file(output, settings.data.test)) {
      throw InputError("{}: the results would replace this table; choose another folder with --out", output.string());
    }
  }
}

std::size_t island_count(const Settings& settings, const std::optional<Identity>& stored, std::size_t cpus) {
  if (settings.islands.count != IslandOptions::automatic) return settings.islands.count;
  const SettingValue* first_count = stored ? stored->find("islands.count") : nullptr;
  return first_count != nullptr ? std::stoul(first_count->front()) : cpus;
}

}  // namespace

CheckpointStore checkpoint_in(const std::filesystem::path& folder) { return CheckpointStore(folder / "checkpoint"); }

RunFolder::RunFolder(Settings& settings, const Checksums& checksums, Goal goal, bool overwrite, std::size_t cpus)
    : path_(settings.out_folder()), lock_(path_), checkpoint_(checkpoint_in(path_)) {
  refuse_tables_among_outputs(settings);
  const std::optional<Identity> stored = overwrite ? unfinished_sound_run() : stored_run();
  Settings continued = settings;
  continued.islands.count = island_count(settings, stored, cpus);
  const auto changes = stored ? differences(*stored, identity_of(continued, checksums, goal)) : SettingValue();
  if (!changes.empty() && !overwrite) {
    throw InputError("{} holds a different run: {}. {}.", path_.string(), joined(changes, "; "), way_out);
  }
  if (!stored && !overwrite) refuse_foreign_files();

  resumed_ = stored && changes.empty();
  settings.islands.count = resumed_ ? continued.islands.count : island_count(settings, std::nullopt, cpus);
  check_islands(settings.islands, settings.search);
  if (!resumed_) start_afresh(settings);
  if (!resumed_ || stored->goal < goal) save(checkpoint_part::identity, identity_of(settings, checksums, goal));
}

/// None also when the run left nothing to protect, as after an error in its first stage.
std::optional<Identity> RunFolder::stored_run() {
  if (!checkpoint_.has(checkpoint_part::identity)) return std::nullopt;
  const bool has_work = checkpoint_.has(checkpoint_part::training) || checkpoint_.has(checkpoint_part::network) ||
                        checkpoint_.has(checkpoint_part::answers) || !outputs_present(path_).empty();
  if (!has_work) return std::nullopt;
  return Packing<Identity>::unpack(checkpoint_.get(checkpoint_part::identity).value());
}

// A requeued job repeats its --overwrite, which must not cost it the work done.
std::optional<Identity> RunFolder::unfinished_sound_run() {
  try {
    if (checkpoint_.has(checkpoint_part::finished)) return std::nullopt;
    for (const char* part : {checkpoint_part::training, checkpoint_part::network, checkpoint_part::answers}) {
      checkpoint_.get(part);
    }
    return stored_run();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void RunFolder::refuse_foreign_files() const {
  std::vector<std::string> present = outputs_present(path_);
  const std::filesystem::path& store = checkpoint_.folder();
  if (std::filesystem::exists(store) && !std::filesystem::is_directory(store)) present.push_back(store.filename());
  if (present.empty()) return;
  throw InputError("{} already has {}, but no checkpoint of this run. {}.", path_.string(), joined(present), way_out);
}

// The old results go first: beside a new checkpoint they would pass for this run's.
void RunFolder::start_afresh(const Settings& settings) {
  for (const std::string& name : outputs_present(path_)) {
    const bool may_be_input = name == output_file::config || same_file(path_ / name, settings.imported.file);
    if (!may_be_input) std::filesystem::remove(path_ / name);
  }
  checkpoint_.clear();
}

}  // namespace rulegen
