#pragma once

#include <cstddef>
#include <functional>

namespace rulegen {

/// For the whole process, and not while a loop runs.
void set_thread_count(int threads);
int thread_count();

/// Calls `task` for each index below `count`, on this rank's threads; inside another such loop, on the calling thread.
/// All threads take the caller's floating-point mode.
/// Rethrows the exception of the lowest index that threw, so that messages do not depend on timing.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace rulegen
