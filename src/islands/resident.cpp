#include "resident.hpp"

#include "rulegen/islands/bytes.hpp"

namespace rulegen {
namespace {

/// In the users' terms, so that a release that numbers its attributes otherwise can read it.
struct SavedResident {
  IslandState state;
  std::vector<RuleBase> departed;
  std::uint64_t migrants_sent = 0;
  std::uint64_t bytes_sent = 0;
  std::vector<IslandRecord> history;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& state& departed& migrants_sent& bytes_sent& history;
  }
};

}  // namespace

Resident::Resident(const Archipelago& archipelago, const Plan& plan, std::size_t index, std::string_view saved)
    : archipelago_(archipelago), index_(index), links_(plan.links[index].size()) {
  const IslandPlace place{index, archipelago.islands.count};
  if (saved.empty()) {
    island_.emplace(archipelago.problem, plan.options[index], place, archipelago.seed);
    note(0);
    return;
  }
  auto before = from_bytes<SavedResident>(saved);
  island_.emplace(archipelago.problem, plan.options[index], place, before.state);
  for (const RuleBase& migrant : before.departed) departed_.push_back(archipelago.problem.encode(migrant));
  migrants_sent_ = before.migrants_sent;
  bytes_sent_ = before.bytes_sent;
  history_ = std::move(before.history);
}

void Resident::migrate(Party arrivals) {
  const IslandOptions& options = archipelago_.islands;
  if (links_ > 0) departed_ = island_->emigrants(options.migrants, options.emigrants);
  migrants_sent_ += links_ * departed_.size();
  bytes_sent_ += links_ * party_bytes(departed_);
  if (!arrivals.empty()) island_->welcome(std::move(arrivals), options.replaced, options.interval);
}

void Resident::note(std::uint64_t generation) {
  if (history_keeps(generation, archipelago_.islands.count)) history_.push_back(present());
}

std::string Resident::save() const {
  SavedResident saved{island_->save(), {}, migrants_sent_, bytes_sent_, history_};
  for (const Chromosome& migrant : departed_) saved.departed.push_back(archipelago_.problem.decode(migrant));
  return to_bytes(saved);
}

std::vector<IslandRecord> Resident::take_history() {
  IslandRecord last = present();
  if (last.status.counts.generation > history_.back().status.counts.generation) history_.push_back(std::move(last));
  return std::move(history_);
}

}  // namespace rulegen
