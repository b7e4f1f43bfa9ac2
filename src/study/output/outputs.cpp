#include "output/outputs.hpp"

#include <deque>

#include "rulegen/core/file_draft.hpp"
#include "rulegen/core/log.hpp"

namespace rulegen {
namespace {

void keep_last_epoch(RunRecord& record) {
  if (record.epochs.empty()) return;
  const std::size_t islands = record.epochs.back().island + 1;
  record.epochs = std::vector(record.epochs.end() - static_cast<std::ptrdiff_t>(islands), record.epochs.end());
}

/// The islands' records of a large study would not fit the memory, so they go to their file run by run.
std::vector<RunRecord> load_runs_and_write_islands(const Study& study, const StudyFolder& folder, FileDraft& file) {
  file.append(islands_csv_header());
  std::vector<RunRecord> runs;
  for (std::size_t number = 0; number < study.run_count(); ++number) {
    RunRecord& record = runs.emplace_back(folder.load(study.run(number)));
    file.append(islands_csv_lines(study, study.run(number), record));
    keep_last_epoch(record);
  }
  return runs;
}

}  // namespace

const char* status_text(RunRecord::Status status) {
  return status == RunRecord::Status::done ? "done" : status == RunRecord::Status::failed ? "failed" : "missing";
}

std::string write_study_outputs(const Study& study, const StudyFolder& folder) {
  std::deque<FileDraft> drafts;
  const auto draft = [&](const char* name) -> FileDraft& { return drafts.emplace_back(folder.path() / name); };
  std::vector<RunRecord> runs = load_runs_and_write_islands(study, folder, draft(study_file::islands));
  const Analysis analysis = analyse(study, runs);
  draft(study_file::results).append(results_csv(analysis));
  draft(study_file::summary).append(summary_csv(analysis));
  draft(study_file::pairs).append(pairs_csv(analysis));
  draft(study_file::ranks).append(ranks_csv(analysis));
  draft(study_file::report).append(study_html(analysis));
  folder.result_files().replace(drafts);
  say("The results are in {}; open report.html there", folder.path().string());
  return study_text(analysis);
}

}  // namespace rulegen
