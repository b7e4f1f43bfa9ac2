#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "rulegen/islands/checkpoint.hpp"
#include "rulegen/islands/history.hpp"
#include "rulegen/islands/options.hpp"
#include "rulegen/islands/transport.hpp"
#include "rulegen/search/island.hpp"

namespace rulegen {

/// The island model as a whole: all that decides a search's result. The same on every rank.
struct Archipelago {
  const Problem& problem;
  SearchOptions search;
  IslandOptions islands;
  std::uint64_t seed = 0;
};

/// When a search saves itself and stops early. By default, never.
struct Supervision {
  CheckpointStore* checkpoint = nullptr;  ///< On every rank or on none.
  double checkpoint_seconds = 0;          ///< Between periodic checkpoints; 0 for none. Rank 0's value counts.
  std::function<bool()> should_stop;      ///< A yes on any rank stops all.
  /// A yes, which any thread may ask for, gives up the work since the last periodic checkpoint to stop sooner.
  std::function<bool()> stop_overdue;
  std::string run = {};  ///< A tag that tells this run's checkpoint files from those of any other.
  /// Called on rank 0's own thread, many times a second.
  std::function<void(std::uint64_t generation, std::uint64_t budget)> on_progress = {};
};

/// How one rank spent this start's search.
struct RankReport {
  std::size_t islands = 0;
  double seconds = 0;
  double waiting_seconds = 0;     ///< For other ranks.
  double checkpoint_seconds = 0;  ///< Saving.
  std::uint64_t messages = 0;     ///< Messages of migrants sent to other ranks.
  std::uint64_t message_bytes = 0;

  double waiting_share() const { return waiting_seconds / seconds; }
  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& islands& seconds& waiting_seconds& checkpoint_seconds& messages& message_bytes;
  }
};

struct SearchResult {
  bool finished = false;          ///< False when stopped before the budget was spent.
  bool past_budget = false;       ///< The checkpoint came from a larger budget.
  std::uint64_t generations = 0;  ///< From which the next start goes on.
  std::uint64_t resumed_from_generation = 0;

  // On rank 0 only:
  std::vector<Found> front;
  /// By generation, then island: generation 0, those that `history_keeps`, and the last.
  std::vector<IslandRecord> history;
  std::vector<RankReport> ranks;
};

/// Runs the search to its budget or a stop, from the checkpoint's newest sound state if it has one, and saves it at
/// the end. The caller has made sure that the checkpoint is of this problem and these settings. Every rank calls it.
/// Rank 0 logs the layout, the progress and each rank's share of waiting.
SearchResult run_archipelago(Transport& transport, const Archipelago& archipelago, const Supervision& supervision = {});

}  // namespace rulegen
