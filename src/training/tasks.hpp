#pragma once

#include <cstddef>
#include <functional>

#include "kernels.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen::training {

/// Runs `task` for each index below `count` with denormals flushed, on all threads if `threaded`.
template <class Task>
void run_tasks(bool threaded, std::size_t count, const Task& task) {
  const FlushDenormals flush;
  if (threaded) {
    parallel_for(count, std::cref(task));  // A reference fits inside a std::function, so this does not allocate.
  } else {
    for (std::size_t index = 0; index < count; ++index) task(index);
  }
}

}  // namespace rulegen::training
