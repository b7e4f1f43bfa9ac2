#pragma once

#include <optional>
#include <vector>

namespace rulegen {

/// What the environment says about how this process was started.
struct Launch {
  bool connected = false;  ///< Whether the launcher offers MPI a way to join the processes.
  std::optional<int> processes;
  int index = 0;
};

Launch read_launch();

/// For each CPU of the node, 1 when this process may run on it and 0 otherwise.
std::vector<int> allowed_cpus();

/// This process's part of the CPUs that it may run on, given how many of the node's ranks may run on each.
int cpu_share(const std::vector<int>& allowed, const std::vector<int>& ranks_per_cpu);

}  // namespace rulegen
