#include "rulegen/cluster/job.hpp"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "launcher.hpp"
#include "mpi_transport.hpp"
#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/failure.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen {
namespace {

using JobBody = std::function<int(const Job&)>;

int exit_code_of(const std::exception& error) {
  return dynamic_cast<const InputError*>(&error) != nullptr ? exit_bad_input : exit_failed;
}

void print_failure(std::string_view message) {
  std::fputs(fmt::format("rulegen: {}\n", printable(message)).c_str(), stderr);
}

/// One of several copies that cannot reach each other. Each would be rank 0, and write the same files.
int refuse_unconnected(const Launch& launch) {
  if (launch.index == 0) {
    print_failure(fmt::format(
        "{} copies were started that MPI did not connect; use srun --mpi=pmix, or the mpirun of the MPI that rulegen "
        "was built with",
        launch.processes.value_or(0)));
  }
  return exit_bad_input;
}

int run_alone(const JobBody& body) {
  LocalTransport transport;
  const std::vector<int> allowed = allowed_cpus();
  const int cpus = cpu_share(allowed, allowed);
  set_thread_count(cpus);
  try {
    return body({transport, cpus, static_cast<std::size_t>(cpus)});
  } catch (const std::exception& error) {
    return report_failure(error);
  }
}

[[noreturn]] void abort_job(const MpiTransport& transport, const std::exception& error) {
  // Higher ranks wait longer, so that when several fail alike the lowest prints the one message and ends them all.
  const int delay = transport.is_root() ? 0 : 2000 + 5000 * transport.rank() / transport.ranks();
  std::this_thread::sleep_for(std::chrono::milliseconds(delay));
  print_failure((transport.is_root() ? "" : fmt::format("rank {}: ", transport.rank())) + failure_text(error));
  transport.abort(exit_code_of(error));
}

int run_rank(MpiTransport& transport, const JobBody& body) {
  if (!transport.is_root()) set_log_sink({});
  const std::vector<int> allowed = allowed_cpus();
  const int cpus = cpu_share(allowed, transport.sums_on_node(allowed));
  set_thread_count(cpus);
  try {
    return body({transport, cpus, static_cast<std::size_t>(transport.sum(cpus))});
  } catch (const std::exception& error) {
    if (dynamic_cast<const ThrownOnAllRanks*>(&error) == nullptr) abort_job(transport, error);
    if (transport.is_root()) print_failure(error.what());
    return exit_code_of(error);
  }
}

}  // namespace

int report_failure(const std::exception& error) {
  print_failure(failure_text(error));
  return exit_code_of(error);
}

void report_uncaught_failures() {
  std::set_terminate([] {
    static std::mutex reporting;  // Never unlocked: of several threads that fail alike, one speaks.
    reporting.lock();
    try {
      if (std::current_exception()) throw;
    } catch (const std::exception& error) {
      std::_Exit(report_failure(error));
    } catch (...) {
      print_failure("an unknown error");
    }
    std::abort();
  });
}

void Job::apply(const JobOptions& options) const {
  set_thread_count(options.threads > 0 ? static_cast<int>(options.threads) : rank_cpus);
  set_time_limit(options.time_limit);
}

int run_job(const JobBody& body) {
  watch_stop_signals();
  const Launch launch = read_launch();
  const bool several = launch.processes.value_or(0) > 1;
  if (several && !launch.connected) return refuse_unconnected(launch);
  if (!launch.connected || launch.processes == 1) return run_alone(body);

  MpiTransport transport;
  if (several && transport.ranks() == 1) return refuse_unconnected(launch);
  const int code = run_rank(transport, body);
  // A launcher kills the other ranks as soon as one exits with a code other than 0.
  std::fflush(nullptr);
  return static_cast<int>(transport.maximum(code));
}

}  // namespace rulegen
