#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "local_island.hpp"
#include "migrant_exchange.hpp"
#include "plan.hpp"
#include "rank_results.hpp"
#include "shards.hpp"

namespace rulegen {

/// One rank's islands, which it evolves side by side on its threads and keeps at one generation. Migrants leave at each
/// multiple of the interval and arrive at the next. That delay lets messages travel while the islands work, and makes
/// the result the same wherever an island runs.
class RankIslands {
 public:
  RankIslands(Transport& transport, const Archipelago& archipelago, const Plan& plan,
              const std::optional<Snapshot>& saved);

  std::uint64_t generation() const { return generation_; }
  double best_fidelity() const;

  /// Evolves to `target`, or to the next migration if that comes first. Asks `give_up` before each island.
  void step_towards(std::uint64_t target, const std::function<bool()>& give_up);
  /// Whether some islands skipped a generation to stop in time. They must then not be saved, but still exchange
  /// messages, so that no other rank waits for ever.
  bool gave_up() const { return gave_up_; }
  /// Leaves no message under way, so that the ranks can save, end or fail together. It changes no result.
  void receive_migrants() { exchange_.receive(); }

  Snapshot snapshot() const;
  /// The fronts and histories. No other call may follow.
  RankResults take_results(RankReport report);

 private:
  void migrate();
  void send_emigrants();

  const Archipelago& archipelago_;
  bool migrates_;
  std::uint64_t generation_;
  std::atomic<bool> gave_up_ = false;
  std::size_t lower_end_;  ///< Where the first of this rank's two ranges of islands ends.
  MigrantExchange exchange_;
  std::vector<std::unique_ptr<LocalIsland>> islands_;
};

}  // namespace rulegen
