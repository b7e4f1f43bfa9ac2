#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ferry.hpp"
#include "plan.hpp"

namespace rulegen {

/// An island on this rank, with its migrants in flight and its records.
class Resident {
 public:
  /// From the bytes that `save` gave; at generation 0 when there are none.
  Resident(const Archipelago& archipelago, const Plan& plan, std::size_t index, std::string_view saved);

  std::size_t index() const { return index_; }
  const Island& island() const { return *island_; }
  /// The party that left at the last migration and arrives at the next.
  const Party& departed() const { return departed_; }

  void evolve() { island_->evolve(); }
  /// Chooses the next party, then takes in the arrivals.
  void migrate(Party arrivals);
  /// Adds the present state to the history, if that keeps this generation.
  void note(std::uint64_t generation);

  std::string save() const;
  /// Hands over the history, ended with the present state.
  std::vector<IslandRecord> take_history();

 private:
  IslandRecord present() const { return {index_, island_->status(), migrants_sent_, bytes_sent_}; }

  const Archipelago& archipelago_;
  std::uint32_t index_;
  std::size_t links_;
  std::optional<Island> island_;
  Party departed_;
  std::uint64_t migrants_sent_ = 0;
  std::uint64_t bytes_sent_ = 0;
  std::vector<IslandRecord> history_;
};

}  // namespace rulegen
