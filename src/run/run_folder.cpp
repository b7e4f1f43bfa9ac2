#include "run_folder.hpp"

#include <algorithm>
#include <fstream>

#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

constexpr const char* pending_name = "overwrite-pending";
constexpr std::string_view way_out = "Choose another folder with --out, or replace what is there with --overwrite";
constexpr std::string_view first_release_hint =
    "release 0.1.0 began it, and only its own settings and table go on with it (if that table is now read otherwise, "
    "data.keep, data.ignore, data.numeric and data.categorical can say how it was)";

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

/// Every result file but config.yaml, which may be the user's and is never in the way.
std::vector<std::string> replaceable_results(const std::filesystem::path& folder, const std::filesystem::path& input) {
  std::vector<std::string> names = outputs_present(folder);
  if (std::filesystem::exists(folder / output_file::resolved_config)) names.emplace_back(output_file::resolved_config);
  std::erase_if(
      names, [&](const std::string& name) { return name == output_file::config || same_file(folder / name, input); });
  return names;
}

bool starts_as_generated(const std::filesystem::path& config) {
  std::string line;
  std::ifstream file(config);
  return std::getline(file, line) && line == fmt::format("format: {}", settings_format);
}

}  // namespace

RunFolder::RunFolder(Settings& settings, const Checksums& checksums, Goal goal, const RunRequest& request,
                     std::size_t cpus)
    : lock_(settings.out_folder()),
      checkpoint_(settings.out_folder()),
      results_(settings.out_folder(), checkpoint_.store().folder()),
      imported_network_(settings.imported.file),
      overwrite_(request.overwrite) {
  refuse_tables_among_outputs(settings);
  note_whose_config(request.settings);
  const std::filesystem::path& folder = results_.folder();
  const auto changes_from = [&](const RunCheckpoint& stored) {
    const Identity& was = stored.identity();
    std::vector<std::string> changes =
        differences(was, identity_of(with_island_count(settings, was, cpus), checksums, goal));
    const auto is_of_table = [](const std::string& change) { return change.starts_with("data."); };
    if (was.from_first_release && std::ranges::all_of(changes, is_of_table)) changes.emplace_back(first_release_hint);
    return changes;
  };

  // A requeued job repeats its --overwrite, which must not cost it the work done. A run that left nothing, as after an
  // error in its first stage, has no claim on the folder.
  const bool holds_run = (overwrite_ ? checkpoint_.open_unfinished() : checkpoint_.open()) &&
                         (checkpoint_.has_work() || !outputs_present(folder).empty());
  const bool continues_here = holds_run && changes_from(checkpoint_).empty();
  RunCheckpoint pending(folder / pending_name);
  const bool continues_pending = !continues_here && pending.open_unfinished() && changes_from(pending).empty();
  const bool continues = continues_here || continues_pending;
  if (!continues && !overwrite_ && holds_run) {
    throw InputError("{} holds a different run: {}. {}.", folder.string(), joined(changes_from(checkpoint_), "; "),
                     way_out);
  }
  if (!continues && !overwrite_) refuse_foreign_files();

  if (continues_pending || (!continues && !replaceable_results(folder, "").empty())) {
    checkpoint_ = std::move(pending);
    pending_.emplace(folder / pending_name, checkpoint_.store().folder());
  }
  settings = with_island_count(settings, continues ? checkpoint_.identity() : Identity(), cpus);
  check_islands(settings.islands, settings.search);
  const Identity wanted = identity_of(settings, checksums, goal);
  if (!continues) checkpoint_.start(wanted);
  if (checkpoint_.identity().goal < goal) checkpoint_.set_goal(wanted);
  if (!continues && pending_ && !outputs_present(path()).empty()) {  // Those of an overwriting run that was given up.
    write_into(*pending_, {}, outputs_present(path()));
  }
  say_old_results_stay();
}

// A run that was refused leaves the folder as it found it.
RunFolder::~RunFolder() {
  try {
    if (pending_ && !checkpoint_.has_work() && outputs_present(path()).empty()) remove_pending_folder();
  } catch (const std::exception& error) {
    log_line(error.what());
  }
}

// A config.yaml that is not on record is the user's, unless an earlier release may have written it.
void RunFolder::note_whose_config(const SettingSources& sources) {
  const std::filesystem::path config = results_.folder() / output_file::config;
  if (!std::filesystem::exists(config)) return;
  const bool given =
      std::ranges::any_of(sources.files, [&](const std::string& file) { return same_file(file, config); });
  if (given || !starts_as_generated(config)) results_.assume(output_file::config, {});
}

void RunFolder::refuse_foreign_files() {
  std::vector<std::string> present = outputs_present(results_.folder());
  const std::filesystem::path& store = checkpoint_.store().folder();
  if (std::filesystem::exists(store) && !std::filesystem::is_directory(store)) present.push_back(store.filename());
  if (present.empty()) return;
  throw InputError("{} already has {}, but no checkpoint of this run. {}.", results_.folder().string(), joined(present),
                   way_out);
}

void RunFolder::refuse_edited_results(Goal goal) {
  if (overwrite_ || pending_) return;
  if (checkpoint_.has(checkpoint_part::finished)) {
    if (const auto sum = checkpoint_.load<std::uint32_t>(checkpoint_part::written_rules))
      results_.assume(output_file::rules, {*sum});
  }
  std::vector<std::string> edited;
  for (const std::string& name : replaceable_results(path(), imported_network_)) {
    if (goal == Goal::network && name != output_file::network && name != output_file::learning_curve) continue;
    if (results_.state(name) == ResultFiles::State::edited) edited.push_back((path() / name).string());
  }
  if (edited.empty()) return;
  throw InputError("{0} {1} edited, and new results would replace {2}. Rename or delete {2}, then run the same command",
                   joined(edited), edited.size() == 1 ? "was" : "were", edited.size() == 1 ? "it" : "them");
}

void RunFolder::say_old_results_stay() const {
  if (!pending_) return;
  say("The results in {} are still those of the earlier run. This one works in {}, and replaces them when it has "
      "finished",
      results_.folder().string(), path().string());
}

void RunFolder::write_into(ResultFiles& results, std::vector<OutputFile> files, std::vector<std::string> outdated,
                           const std::function<void()>& when_ready) {
  // With no working lock, another job may have taken the folder. Its results must not be mixed with ours.
  checkpoint_.store().flush();
  RunCheckpoint stored(checkpoint_.store().folder().parent_path());
  if (!stored.open() || stored.islands_tag() != checkpoint_.islands_tag()) {
    throw InputError("{}: another job has used this folder meanwhile; choose another with --out", path().string());
  }

  const std::filesystem::path& folder = results.folder();
  std::erase_if(files, [&](const OutputFile& file) { return same_file(folder / file.name, imported_network_); });
  const auto config = std::ranges::find(files, std::string_view(output_file::config), &OutputFile::name);
  if (config != files.end() && results.state(output_file::config) == ResultFiles::State::edited) {
    config->name = output_file::resolved_config;
    say("{} is left as it is; this run's settings are in {}", (folder / output_file::config).string(), config->name);
  } else if (config != files.end()) {
    outdated.emplace_back(output_file::resolved_config);
  }
  std::deque<FileDraft> drafts = draft_outputs(folder, files);
  results.replace(drafts, outdated, when_ready);
}

void RunFolder::write_unfinished(std::vector<OutputFile> files) {
  write_into(pending_ ? *pending_ : results_, std::move(files));
  say_old_results_stay();
}

void RunFolder::write_finished(std::vector<OutputFile> files) {
  if (!pending_) {
    write_into(results_, std::move(files));
    // A job that was killed while it moved this run out of the subfolder has left the rest there.
    RunCheckpoint left(path() / pending_name);
    if (!std::filesystem::exists(left.store().folder())) return;
    if (left.open_unfinished() && left.islands_tag() != checkpoint_.islands_tag()) return;
    pending_.emplace(path() / pending_name, left.store().folder());
    return remove_pending_folder();
  }
  write_into(results_, std::move(files), replaceable_results(results_.folder(), imported_network_), [&] {
    RunCheckpoint old(results_.folder());
    old.drop(checkpoint_part::finished);
    old.store().clear(ResultFiles::record_part);
    checkpoint_.store().move_to(old.store().folder(), checkpoint_part::identity, ResultFiles::record_part);
  });
  remove_pending_folder();
}

void RunFolder::remove_pending_folder() {
  std::deque<FileDraft> none;
  pending_->replace(none, outputs_present(path()));
  RunCheckpoint left(path());
  left.store().clear();
  std::error_code holds_users_files;
  std::filesystem::remove(left.store().folder(), holds_users_files);
  std::filesystem::remove(path(), holds_users_files);
  pending_.reset();
}

}  // namespace rulegen
