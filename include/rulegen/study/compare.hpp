#pragma once

#include <optional>
#include <string>

#include "rulegen/run/run.hpp"

namespace rulegen {

struct CompareRequest {
  std::string file;
  SettingSources settings;           ///< Its options and sets beat the study's base settings.
  std::optional<std::size_t> task;   ///< Do only this share of the runs, from 0, and no summary.
  std::optional<std::size_t> tasks;  ///< The number of shares; by default one for each run.
  bool dry_run = false;              ///< List the runs and write nothing.
  bool summary = false;              ///< Summarise the runs that there are, and do none.
};

/// `rulegen compare`, on every rank: does the runs that the folder lacks, then writes the tables and the report. The
/// exit code is `exit_failed` when a run failed, and `exit_stopped` when some are still to do.
RunOutcome compare_command(const Job& job, const CompareRequest& request);

}  // namespace rulegen
