#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "ferry.hpp"
#include "harvest.hpp"
#include "plan.hpp"
#include "resident.hpp"
#include "shards.hpp"

namespace rulegen {

/// One rank's islands, all at one generation. Migrants leave at each multiple of the interval and arrive at the next.
class Block {
 public:
  Block(Transport& transport, const Archipelago& archipelago, const Plan& plan, const std::optional<Snapshot>& saved);

  std::uint64_t generation() const { return generation_; }
  double best_fidelity() const;

  /// Evolves to `target`, or to the next migration if that comes first. Asks `give_up` before each island.
  void step_towards(std::uint64_t target, const std::function<bool()>& give_up);
  /// Whether islands were left behind. The block then only keeps up its messages, and must not be saved.
  bool gave_up() const { return gave_up_; }
  /// Leaves no message under way, so that the ranks can save, end or fail together. It changes no result.
  void settle() { ferry_.collect(); }

  Snapshot snapshot() const;
  /// Ends the search here.
  Harvest harvest(RankReport report);

 private:
  void migrate();
  void dispatch();

  const Archipelago& archipelago_;
  bool migrates_;
  std::uint64_t generation_;
  std::atomic<bool> gave_up_ = false;
  std::size_t lower_end_;  ///< Of the islands in the first of its two ranges.
  Ferry ferry_;
  std::vector<std::unique_ptr<Resident>> residents_;
};

}  // namespace rulegen
