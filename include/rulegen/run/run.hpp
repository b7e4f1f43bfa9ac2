#pragma once

#include <string>

#include "rulegen/cluster/job.hpp"
#include "rulegen/pipeline/settings.hpp"

namespace rulegen {

struct RunRequest {
  SettingSources settings;
  bool overwrite = false;  ///< Replace what the folder holds once this run has finished.
};

struct RunOutcome {
  int exit_code = 0;  ///< One of those in cluster/job.hpp, or 0. The job's is the highest of any rank.
  std::string text;   ///< For the standard output; empty but on rank 0.
};

/// `rulegen run`, on every rank: fills the output folder, or goes on from its checkpoint.
RunOutcome run_command(const Job& job, const RunRequest& request);

/// `rulegen train`: the same, up to the network. A later run in that folder starts from it.
RunOutcome train_command(const Job& job, const RunRequest& request);

}  // namespace rulegen
