#include "local_island.hpp"

#include "rulegen/islands/bytes.hpp"

namespace rulegen {
namespace {

/// Chromosomes are saved as rules with the table's own names, so that a release that numbers its attributes otherwise
/// can read them.
struct SavedIsland {
  IslandState state;
  std::vector<RuleBase> emigrants;
  std::uint64_t migrants_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::vector<IslandRecord> history;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& state& emigrants& migrants_sent& bytes_sent& history;
  }
};

}  // namespace

LocalIsland::LocalIsland(const Archipelago& archipelago, const Plan& plan, std::size_t index, std::string_view saved)
    : archipelago_(archipelago), index_(index), links_(plan.links[index].size()) {
  const IslandPlace place{index, archipelago.islands.count};
  if (saved.empty()) {
    island_.emplace(archipelago.problem, plan.options[index], place, archipelago.seed);
    record(0);
    return;
  }
  auto before = from_bytes<SavedIsland>(saved);
  island_.emplace(archipelago.problem, plan.options[index], place, before.state);
  for (const RuleBase& migrant : before.emigrants) emigrants_.push_back(archipelago.problem.encode(migrant));
  migrants_sent_ = before.migrants_sent;
  bytes_sent_ = before.bytes_sent;
  history_ = std::move(before.history);
}

void LocalIsland::migrate(Migrants arrivals) {
  const IslandOptions& options = archipelago_.islands;
  if (links_ > 0) emigrants_ = island_->emigrants(options.migrants, options.emigrants);
  migrants_sent_ += links_ * emigrants_.size();
  bytes_sent_ += links_ * migrant_bytes(emigrants_);
  if (!arrivals.empty()) island_->receive_migrants(std::move(arrivals), options.replaced, options.interval);
}

void LocalIsland::record(std::uint64_t generation) {
  if (history_keeps(generation, archipelago_.islands.count)) history_.push_back(present());
}

std::string LocalIsland::save() const {
  SavedIsland saved{island_->save(), {}, migrants_sent_, bytes_sent_, history_};
  for (const Chromosome& migrant : emigrants_) saved.emigrants.push_back(archipelago_.problem.decode(migrant));
  return to_bytes(saved);
}

bool LocalIsland::is_saved_at(std::string_view saved, std::size_t index, std::uint64_t generation) {
  const auto island = from_bytes<SavedIsland>(saved);
  return island.history.front().island == index && island.state.counts.generation == generation;
}

std::vector<IslandRecord> LocalIsland::take_history() {
  IslandRecord last = present();
  if (last.status.counts.generation > history_.back().status.counts.generation) history_.push_back(std::move(last));
  return std::move(history_);
}

}  // namespace rulegen
