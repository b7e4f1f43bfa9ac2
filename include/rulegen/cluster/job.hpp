#pragma once

#include <cstddef>
#include <exception>
#include <functional>

#include "rulegen/config/job_options.hpp"
#include "rulegen/islands/transport.hpp"

namespace rulegen {

inline constexpr int exit_failed = 1;
inline constexpr int exit_bad_input = 2;
inline constexpr int exit_target_missed = 3;
inline constexpr int exit_stopped = 75;

/// Prints the one message on stderr, and returns the exit code: 2 for an InputError, else 1.
int report_failure(const std::exception& error);

/// From now on an exception that nothing can catch, as on a library's own thread, is reported in the same way.
void report_uncaught_failures();

/// This process's place in a job. A command is written once against this, whether it runs alone or on many ranks.
struct Job {
  Transport& transport;
  int rank_cpus = 1;     ///< This rank's share of its node.
  std::size_t cpus = 1;  ///< Over all ranks: what `islands.count: auto` means.

  /// Sets this process's threads and time limit. Each rank calls it once it has the settings.
  void apply(const JobOptions& options) const;
};

/// Runs `body` on every rank and returns the process's exit code, which is the highest that `body` returned on any.
/// Call it once, from main, for the commands that poll `should_stop`. It starts MPI only under a launcher, refuses
/// unconnected copies, watches the stop signals, and leaves the log sink to rank 0 alone. An exception becomes one
/// message on stderr and exit code 2 or 1; one that did not pass through `together` or `from_root` aborts all ranks.
int run_job(const std::function<int(const Job&)>& body);

}  // namespace rulegen
