#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "migrant_exchange.hpp"
#include "plan.hpp"

namespace rulegen {

/// An island that this rank runs. `Island` knows only its own population; this adds what the island model needs to
/// save and resume it: the emigrants that are still on their way, the counts of what it has sent, and its history.
class LocalIsland {
 public:
  /// From the bytes that `save` gave; at generation 0 when there are none.
  LocalIsland(const Archipelago& archipelago, const Plan& plan, std::size_t index, std::string_view saved);

  std::size_t index() const { return index_; }
  const Island& island() const { return *island_; }
  /// The migrants that left at the last migration and arrive at the next.
  const Migrants& emigrants() const { return emigrants_; }

  void evolve() { island_->evolve(); }
  /// Chooses the next emigrants, then takes in the arrivals.
  void migrate(Migrants arrivals);
  /// Adds the present state to the history, if that keeps this generation.
  void record(std::uint64_t generation);

  std::string save() const;
  /// Whether `save` gave these bytes on that island at that generation.
  static bool is_saved_at(std::string_view saved, std::size_t index, std::uint64_t generation);
  /// Hands over the history, ended with the present state.
  std::vector<IslandRecord> take_history();

 private:
  IslandRecord present() const { return {index_, island_->status(), migrants_sent_, bytes_sent_}; }

  const Archipelago& archipelago_;
  std::uint32_t index_;
  std::size_t links_;
  std::optional<Island> island_;
  Migrants emigrants_;
  std::uint64_t migrants_sent_ = 0;
  std::uint64_t bytes_sent_ = 0;
  std::vector<IslandRecord> history_;
};

}  // namespace rulegen
