#pragma once

#include <string>

#include "rulegen/study/analysis.hpp"
#include "running/study_folder.hpp"

namespace rulegen {

/// Analyses the runs that the folder holds and writes the study's files. Returns the text for the terminal.
std::string write_study_outputs(const Study& study, const StudyFolder& folder);

const char* status_text(RunRecord::Status status);

std::string results_csv(const Analysis& analysis);
std::string summary_csv(const Analysis& analysis);
std::string pairs_csv(const Analysis& analysis);
std::string ranks_csv(const Analysis& analysis);
std::string islands_csv_header();
std::string islands_csv_lines(const Study& study, const StudyRun& run, const RunRecord& record);

std::string study_text(const Analysis& analysis);
std::string study_html(const Analysis& analysis);

}  // namespace rulegen
