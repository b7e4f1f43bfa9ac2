#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace rulegen::python {

/// Lasts for one call into the library. The library's log and its number of threads belong to the whole process, while
/// Python may call from several threads at once; this gives each call its own log, and changes the threads only when
/// no other call is using them.
class Call {
 public:
  /// With 0, as many threads as the process has CPUs.
  explicit Call(std::size_t threads = 0);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call();

  /// As asked for, whether or not it got them.
  std::size_t threads() const { return threads_; }
  const std::vector<std::string>& log() const { return log_; }

 private:
  std::size_t threads_;
  std::vector<std::string> log_;
  std::vector<std::string>* outer_log_;  ///< A model that is being explained may call the library too.
};

}  // namespace rulegen::python
