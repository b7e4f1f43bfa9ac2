#include "launcher.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <initializer_list>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// The first of these variables that holds a number.
std::optional<int> environment_number(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* text = std::getenv(name);
    const auto number = parse_number(text == nullptr ? "" : text);
    if (number && *number >= 0 && *number < 1e9) return static_cast<int>(*number);
  }
  return std::nullopt;
}

/// `srun --pty` gives its first task a terminal, and the others /dev/null for input and output.
bool is_pty_task(int task) {
  const auto is_null = [task](int stream) {
    std::error_code unreadable;
    return std::filesystem::read_symlink(fmt::format("/proc/{}/fd/{}", task, stream), unreadable) == "/dev/null";
  };
  return std::ifstream("/dev/tty").is_open() || (is_null(STDIN_FILENO) && is_null(STDOUT_FILENO));
}

/// SLURM's daemon, which is the task's parent, names the step in its title: "slurmstepd: [12.batch]".
bool is_batch_script(int task) {
  std::string line;
  std::ifstream status(fmt::format("/proc/{}/status", task));
  while (std::getline(status, line) && !line.starts_with("PPid:")) {
  }
  std::ifstream title(fmt::format("/proc/{}/cmdline", trimmed(line.substr(line.find(':') + 1))));
  return std::getline(title, line) && line.find(".batch]") != std::string::npos;
}

/// The shell of `srun --pty` or of an interactive `salloc` has the variables of a step of many tasks, yet a command
/// there runs once, and so does one in a batch script submitted from there. SLURM_PTY_PORT marks such a shell, but the
/// steps launched from it inherit that too, so we look at the task that this process belongs to.
bool step_is_only_inherited() {
  const bool under_mpirun = environment_number({"OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS"}).has_value();
  if (under_mpirun || !environment_number({"SLURM_PTY_PORT"})) return false;
  const std::optional<int> task = environment_number({"SLURM_TASK_PID"});
  return !task || is_batch_script(*task) || (*task != ::getpid() && is_pty_task(*task));
}

}  // namespace

Launch read_launch() {
  if (step_is_only_inherited()) return {};
  return {.connected = environment_number({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"}).has_value(),
          .processes = environment_number({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}),
          .index = environment_number({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"}).value_or(0)};
}

std::vector<int> allowed_cpus() {
  cpu_set_t mask{};
  sched_getaffinity(0, sizeof mask, &mask);
  std::vector<int> allowed(CPU_SETSIZE);
  for (std::size_t cpu = 0; cpu < allowed.size(); ++cpu) allowed[cpu] = CPU_ISSET(cpu, &mask) ? 1 : 0;
  return allowed;
}

int cpu_share(const std::vector<int>& allowed, const std::vector<int>& ranks_per_cpu) {
  double share = 1e-6;  // Against rounding down a sum of thirds.
  for (std::size_t cpu = 0; cpu < allowed.size(); ++cpu) {
    if (allowed[cpu] != 0) share += 1.0 / ranks_per_cpu[cpu];
  }
  // A site that does not pin its jobs still counts what they asked for.
  const int granted = environment_number({"OMP_NUM_THREADS", "SLURM_CPUS_PER_TASK"}).value_or(CPU_SETSIZE);
  return std::max(1, std::min(static_cast<int>(share), granted));
}

}  // namespace rulegen
