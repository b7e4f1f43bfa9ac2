#include <csignal>

#include "command_line.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/log.hpp"
#include "standard_output.hpp"

namespace rulegen {
namespace {

/// Through a job, so that a mistyped line under mpirun gets one message and not one from each rank.
int refuse_on_all_ranks(const InputError& error) {
  return run_job([&](const Job& job) {
    together(job.transport, [&] { throw error; });
    return exit_bad_input;
  });
}

int run_command_line(int count, const char* const* words) {
  CommandLine line;
  try {
    line = parse_command_line(count, words);
  } catch (const InputError& error) {
    return refuse_on_all_ranks(error);
  }
  if (line.command != nullptr) return line.command(line.arguments);
  print_result(line.text);
  return 0;
}

}  // namespace
}  // namespace rulegen

int main(int count, char** words) {
  // A log that nobody reads any more must not end a job. The standard output checks its own writes.
  std::signal(SIGPIPE, SIG_IGN);
  rulegen::set_log_sink(rulegen::log_to_stderr);
  rulegen::report_uncaught_failures();
  try {
    return rulegen::run_command_line(count, words);
  } catch (const std::exception& error) {
    return rulegen::report_failure(error);
  }
}
