#pragma once

#include <string>

namespace rulegen {

/// From now on SIGUSR1, SIGTERM and the first SIGINT ask for a stop instead of ending the process. run_job calls it.
void watch_stop_signals();

/// Counts from the start of the process; 0 for none. A stop is asked for early enough to save and write the results.
void set_time_limit(double seconds);

/// Whether this process should save its work and leave. Cheap, and safe on any thread.
bool should_stop();

/// Whether that was asked so long ago that to finish the work under way would risk being killed.
bool stop_overdue();

/// Why, for a message: `SIGTERM`, or `run.time_limit`. Empty when nothing asked this process to stop.
std::string stop_reason();

}  // namespace rulegen
