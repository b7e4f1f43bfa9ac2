#include "rulegen/cluster/stop.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <limits>

#include "rulegen/core/stopwatch.hpp"

namespace rulegen {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
/// How long a stop waits for a generation to end. The job script warns two minutes before the time limit; the rest of
/// that time is for each thread to finish its present island, and for writing the results.
constexpr double patience_seconds = 45;

const Stopwatch process_age;
std::atomic<double> stop_at_age = never;
std::atomic<double> signalled_at_age = never;
std::atomic<int> stop_signal = 0;

void note_stop_signal(int signal) {
  if (stop_signal.exchange(signal) == 0) signalled_at_age = process_age.seconds();
}

void catch_signal(int signal, int flags) {
  struct sigaction action {};
  action.sa_handler = note_stop_signal;
  action.sa_flags = SA_RESTART | flags;
  sigaction(signal, &action, nullptr);
}

}  // namespace

void watch_stop_signals() {
  catch_signal(SIGUSR1, 0);
  catch_signal(SIGTERM, 0);  // SLURM may send it twice.
  catch_signal(SIGINT, SA_RESETHAND);
  // A limit on file size then fails a write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
}

void set_time_limit(double seconds) { stop_at_age = seconds > 0 ? seconds - std::min(seconds / 10, 60.0) : never; }

bool should_stop() { return stop_signal != 0 || process_age.seconds() >= stop_at_age; }

bool stop_overdue() {
  return process_age.seconds() >= std::min<double>(stop_at_age, signalled_at_age) + patience_seconds;
}

std::string stop_reason() {
  if (stop_signal == SIGUSR1) return "SIGUSR1";
  if (stop_signal == SIGTERM) return "SIGTERM";
  if (stop_signal == SIGINT) return "SIGINT";
  return should_stop() ? "run.time_limit" : "";
}

}  // namespace rulegen
