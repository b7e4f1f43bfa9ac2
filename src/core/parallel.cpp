#include "rulegen/core/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <memory>
#include <mutex>

namespace rulegen {
namespace {

/// TBB and not OpenMP, whose loops wait for every thread: on a busy machine that costs a time slice for each loop.
struct Team {
  explicit Team(int threads) : limit(tbb::global_control::max_allowed_parallelism, threads), arena(threads) {}

  tbb::global_control limit;
  tbb::global_control stack{tbb::global_control::thread_stack_size, 8 << 20};  // As much as the main thread has.
  tbb::task_arena arena;
};

std::unique_ptr<Team>& team() {
  static auto team = std::make_unique<Team>(tbb::info::default_concurrency());
  return team;
}

thread_local bool in_parallel_loop = false;

/// Hands out the indices in order, to whichever threads come.
class ParallelLoop {
 public:
  ParallelLoop(std::size_t count, const std::function<void(std::size_t)>& task) : task_(task), end_(count) {}

  void work() {
    in_parallel_loop = true;
    for (std::size_t index = next_++; index < end_; index = next_++) {
      try {
        task_(index);
      } catch (...) {
        const std::lock_guard lock(failing_);
        if (index >= end_) continue;
        end_ = index;
        failure_ = std::current_exception();
      }
    }
    in_parallel_loop = false;
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const std::function<void(std::size_t)>& task_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> end_;  ///< The count, or the lowest index that failed.
  std::exception_ptr failure_;
  std::mutex failing_;
};

}  // namespace

void set_thread_count(int threads) {
  if (threads != thread_count()) team() = std::make_unique<Team>(threads);
}

int thread_count() { return team()->arena.max_concurrency(); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  const std::size_t threads = in_parallel_loop ? 1 : std::min<std::size_t>(count, thread_count());
  if (threads < 2) {
    for (std::size_t index = 0; index < count; ++index) task(index);
    return;
  }
  ParallelLoop loop(count, task);
  tbb::task_group_context context(tbb::task_group_context::isolated, tbb::task_group_context::fp_settings);
  team()->arena.execute([&] {
    tbb::parallel_for(
        std::size_t{0}, threads, [&](std::size_t) { loop.work(); }, tbb::simple_partitioner(), context);
  });
  loop.rethrow_failure();
}

}  // namespace rulegen
