#include "rulegen/core/failure.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <atomic>
#include <cerrno>
#include <new>
#include <string_view>
#include <system_error>

#include "rulegen/core/display.hpp"

namespace rulegen {
namespace {

constexpr MemoryUse any_use{"working on the input", "Try a smaller file, or fewer run.threads."};
std::atomic<const MemoryUse*> present_use = &any_use;

/// By the text, since oneTBB reports a thread that it cannot start as a plain std::runtime_error.
bool caused_by(const std::exception& error, int cause) {
  return std::string_view(error.what()).ends_with(std::generic_category().message(cause));
}

std::string limit_text() {
  for (const auto& [resource, option] : {std::pair(RLIMIT_AS, 'v'), std::pair(RLIMIT_DATA, 'd')}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    return fmt::format("This process is limited to {} MiB (ulimit -{}, or the job's --mem).",
                       count_text(limit.rlim_cur >> 20), option);
  }
  return "Or give it more memory: with SLURM, a larger --mem or fewer ranks on each node.";
}

}  // namespace

void note_memory_use(const MemoryUse& use) { present_use = &use; }

std::string failure_text(const std::exception& error) {
  const MemoryUse& use = *present_use;
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr || caused_by(error, ENOMEM)) {
    return fmt::format("out of memory while {}. {} {}", use.activity, use.advice, limit_text());
  }
  if (caused_by(error, EAGAIN)) {
    return fmt::format("out of memory or threads (ulimit -u) while {}. Lower run.threads. {} {}", use.activity,
                       use.advice, limit_text());
  }
  return error.what();
}

}  // namespace rulegen
