#pragma once

#include <cstdint>
#include <span>

#include "plan.hpp"
#include "rulegen/core/stopwatch.hpp"

namespace rulegen {

/// Says where the islands run and from which generation, and warns of work that does not divide among the ranks.
void log_start(const Plan& plan, std::uint64_t generation);

/// Logs a line every second or two at first, and in a long run every minute.
class ProgressLog {
 public:
  ProgressLog(std::uint64_t first, std::uint64_t last) : first_(first), last_(last) {}
  void update(std::uint64_t generation, double best_fidelity);

 private:
  std::uint64_t first_;
  std::uint64_t last_;
  Stopwatch watch_;
  double logged_at_ = 0;
};

void log_waiting(std::span<const RankReport> ranks);

}  // namespace rulegen
