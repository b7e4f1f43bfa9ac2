#include "rulegen/core/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace rulegen {

void set_thread_count(int threads) { omp_set_num_threads(threads); }

int thread_count() { return omp_get_max_threads(); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count < 2 || thread_count() == 1 || omp_in_parallel() != 0) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex failing;
#pragma omp parallel for schedule(dynamic)
  for (std::size_t index = 0; index < count; ++index) {
    if (index > first_failed) continue;
    try {
      task(index);
    } catch (...) {
      const std::lock_guard lock(failing);
      if (index < first_failed) {
        first_failed = index;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace rulegen
