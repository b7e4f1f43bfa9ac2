#include "output/outputs.hpp"

#include <fstream>
#include <system_error>

#include "rulegen/core/files.hpp"
#include "rulegen/core/log.hpp"

namespace rulegen {
namespace {

void keep_last_epoch(RunRecord& record) {
  if (record.epochs.empty()) return;
  const std::size_t islands = record.epochs.back().island + 1;
  record.epochs = std::vector(record.epochs.end() - static_cast<std::ptrdiff_t>(islands), record.epochs.end());
}

/// The islands' records of a large study would not fit the memory, so they go to their file run by run.
std::vector<RunRecord> load_runs_and_write_islands(const Study& study, const StudyFolder& folder) {
  const std::filesystem::path path = folder.path() / study_file::islands;
  const std::filesystem::path draft = folder.path() / fmt::format(".{}.part", study_file::islands);
  std::ofstream file(draft);
  file << islands_csv_header();
  std::vector<RunRecord> runs;
  for (std::size_t number = 0; number < study.run_count(); ++number) {
    RunRecord& record = runs.emplace_back(folder.load(study.run(number)));
    file << islands_csv_lines(study, study.run(number), record);
    keep_last_epoch(record);
  }
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), path.string() + ": cannot write it");
  std::filesystem::rename(draft, path);
  return runs;
}

}  // namespace

const char* status_text(RunRecord::Status status) {
  return status == RunRecord::Status::done ? "done" : status == RunRecord::Status::failed ? "failed" : "missing";
}

std::string write_study_outputs(const Study& study, const StudyFolder& folder) {
  std::vector<RunRecord> runs = load_runs_and_write_islands(study, folder);
  const Analysis analysis = analyse(study, runs);
  write_atomically(folder.path() / study_file::results, results_csv(analysis));
  write_atomically(folder.path() / study_file::summary, summary_csv(analysis));
  write_atomically(folder.path() / study_file::pairs, pairs_csv(analysis));
  write_atomically(folder.path() / study_file::ranks, ranks_csv(analysis));
  write_atomically(folder.path() / study_file::report, study_html(analysis));
  say("The results are in {}; open report.html there", folder.path().string());
  return study_text(analysis);
}

}  // namespace rulegen
