#include "call.hpp"

#include <mutex>

#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"

namespace rulegen::python {
namespace {

std::mutex starting;
std::size_t calls_under_way = 0;
std::size_t cpus = 0;
thread_local std::vector<std::string>* thread_log = nullptr;

}  // namespace

Call::Call(std::size_t threads) : outer_log_(std::exchange(thread_log, &log_)) {
  const std::lock_guard lock(starting);
  if (cpus == 0) {
    cpus = thread_count();
    set_log_sink([](std::string_view line) {
      if (thread_log != nullptr) thread_log->emplace_back(line);
    });
  }
  threads_ = threads > 0 ? threads : cpus;
  if (calls_under_way++ == 0) set_thread_count(static_cast<int>(threads_));
}

Call::~Call() {
  thread_log = outer_log_;
  const std::lock_guard lock(starting);
  --calls_under_way;
}

}  // namespace rulegen::python
