#include "rulegen/study/compare.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "output/outputs.hpp"
#include "rulegen/cluster/folder_lock.hpp"
#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/failure.hpp"
#include "rulegen/core/log.hpp"
#include "running/runner.hpp"

namespace rulegen {
namespace {

constexpr MemoryUse study_memory{
    "running the study",
    "Lower run.threads, since each thread has a run of its own, or sample.max_rows and sample.queries."};

void check_request(const CompareRequest& request) {
  if (request.tasks && !request.task) throw InputError("--tasks needs --task, which says which of them this is");
  if (request.summary && (request.task || request.dry_run)) {
    throw InputError("--summary does no runs, so it goes with neither --task nor --dry-run");
  }
}

Study study_of(const CompareRequest& request) {
  check_request(request);
  std::vector<Assignment> overrides = request.settings.options;
  for (const std::string& text : request.settings.sets) overrides.push_back(parse_assignment(text));
  return read_study(request.file, overrides);
}

/// A study may set a key once for the configurations that need it, so only a key that none needs is named.
void say_ignored_settings(const Study& study) {
  std::map<std::string, std::string> ignored;
  std::set<std::string> used;
  for (std::size_t dataset = 0; dataset < study.datasets.size(); ++dataset) {
    for (std::size_t configuration = 0; configuration < study.configurations.size(); ++configuration) {
      Settings settings = study.settings(dataset, configuration);
      if (!study.configurations[configuration].baseline()) ignored.merge(ignored_settings(settings));
      const SettingTable table = table_of(settings);
      for (const Setting& setting : table.settings()) {
        if (setting.get() != setting.fallback && setting.why_ignored() == nullptr) used.insert(setting.key);
      }
    }
  }
  for (const auto& [key, sentence] : ignored) {
    if (!used.contains(key)) log_line(sentence);
  }
}

/// A task's runs are neighbours, so that it opens few datasets.
std::vector<StudyRun> runs_asked_for(const Study& study, const CompareRequest& request) {
  const std::size_t total = study.run_count();
  const std::size_t task = request.task.value_or(0);
  const std::size_t tasks = request.task ? request.tasks.value_or(total) : 1;
  if (task >= tasks) throw InputError("--task {}: the study has {}, numbered from 0", task, count_text(tasks, "task"));
  const std::size_t shares = std::min(tasks, total);
  std::vector<StudyRun> runs;
  for (std::size_t number = task * total / shares; number < std::min(total, (task + 1) * total / shares); ++number) {
    runs.push_back(study.run(number));
  }
  return runs;
}

std::string run_list(const Study& study, const StudyFolder& folder, std::span<const StudyRun> runs) {
  std::vector<std::vector<std::string>> rows = {{"run", "dataset", "configuration", "seed", "status"}};
  for (const StudyRun& run : runs) {
    rows.push_back({std::to_string(run.number), printable(study.datasets[run.dataset].name),
                    printable(study.configurations[run.configuration].name), std::to_string(run.seed),
                    status_text(folder.load(run).status)});
  }
  return aligned_text(rows, "rllrl");
}

/// Only rank 0 reads the folder, which other tasks may be adding to, so that all ranks have the same list.
std::vector<StudyRun> runs_to_do(Transport& ranks, const StudyFolder& folder, std::span<const StudyRun> runs) {
  const std::string done = from_root(ranks, [&] {
    std::string marks;
    for (const StudyRun& run : runs) marks += folder.load(run).done() ? 'y' : 'n';
    return marks;
  });
  std::vector<StudyRun> left;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (done[i] == 'n') left.push_back(runs[i]);
  }
  return left;
}

/// Runs on one dataset cost the same, so dealing them out in turn balances the ranks.
template <class Items>
auto dealt_to(const Transport& ranks, const Items& items) {
  std::vector<typename Items::value_type> own;
  int turn = 0;
  for (const auto& item : items) {
    if (turn++ % ranks.ranks() == ranks.rank()) own.push_back(item);
  }
  return own;
}

void do_runs(Transport& ranks, const Study& study, const StudyFolder& folder, std::span<const StudyRun> asked) {
  const std::vector<StudyRun> left = runs_to_do(ranks, folder, asked);
  say("{} of {} to do, on {}", count_text(left.size()), count_text(asked.size(), "run"),
      count_text(ranks.ranks(), "rank"));
  std::set<std::size_t> datasets;
  for (const StudyRun& run : left) datasets.insert(run.dataset);
  Runner runner(study, folder);
  // All datasets first, so that a fault in the last one does not wait for hours of runs.
  together(ranks, [&] {
    for (const std::size_t dataset : dealt_to(ranks, datasets)) runner.open(dataset);
  });
  together(ranks, [&] { runner.run(dealt_to(ranks, left)); });
}

int exit_code_after(const StudyFolder& folder, std::span<const StudyRun> runs) {
  std::vector<RunRecord::Status> all;
  for (const StudyRun& run : runs) all.push_back(folder.load(run).status);
  const auto missing = std::ranges::count(all, RunRecord::Status::missing);
  const auto failed = std::ranges::count(all, RunRecord::Status::failed);
  if (failed > 0) say("{} failed", count_text(failed, "run"));
  if (missing == 0) return failed > 0 ? exit_failed : 0;
  say("{}{} still to do. Start the study again to go on", should_stop() ? "Stopped by " + stop_reason() + ": " : "",
      count_text(missing, "run"));
  return exit_stopped;
}

RunOutcome outcome_of(const CompareRequest& request, const Study& study, const StudyFolder& folder,
                      std::span<const StudyRun> asked) {
  if (request.dry_run) return {0, run_list(study, folder, asked)};
  const int code = exit_code_after(folder, asked);
  const bool interrupted = code == exit_stopped && !request.summary;
  return {code, request.task || interrupted ? "" : write_study_outputs(study, folder)};
}

}  // namespace

RunOutcome compare_command(const Job& job, const CompareRequest& request) {
  Transport& ranks = job.transport;
  Study study;
  std::vector<StudyRun> asked;
  together(ranks, [&] { asked = runs_asked_for(study = study_of(request), request); });
  job.apply(study.datasets[0].settings.job);
  note_memory_use(study_memory);
  StudyFolder folder(study);
  std::optional<FolderLock> whole_study;
  folder.use(std::stoul(from_root(ranks, [&] {
    if (request.task.value_or(0) == 0) say_ignored_settings(study);
    if (!request.task && !request.dry_run) whole_study.emplace(folder.path());
    return std::to_string(request.dry_run ? folder.check() : folder.claim());
  })));

  if (!request.summary && !request.dry_run) do_runs(ranks, study, folder, asked);
  RunOutcome outcome;
  together(ranks, [&] {
    if (ranks.is_root()) outcome = outcome_of(request, study, folder, asked);
  });
  return outcome;
}

}  // namespace rulegen
