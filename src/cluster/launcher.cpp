#include "launcher.hpp"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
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

}  // namespace

Launch read_launch() {
  // The shell of `srun --pty` has the step's variables, but what the user types there runs once.
  const bool interactive = environment_number({"SLURM_PTY_PORT"}) && !environment_number({"OMPI_COMM_WORLD_SIZE"});
  if (interactive) return {};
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
