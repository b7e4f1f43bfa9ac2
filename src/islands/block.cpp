#include "block.hpp"

#include <algorithm>
#include <iterator>

#include "rulegen/core/parallel.hpp"

namespace rulegen {

Block::Block(Transport& transport, const Archipelago& archipelago, const Plan& plan,
             const std::optional<Snapshot>& saved)
    : archipelago_(archipelago),
      migrates_(std::ranges::any_of(plan.links, [](const auto& targets) { return !targets.empty(); })),
      generation_(saved ? saved->generation : 0),
      lower_end_(plan.layout.ranges.end(transport.rank())),
      ferry_(transport, plan.links, plan.layout) {
  const std::vector<std::size_t> own = plan.layout.islands_of(transport.rank());
  residents_.resize(own.size());
  together(transport, [&] {
    parallel_for(residents_.size(), [&](std::size_t i) {
      const std::string_view bytes = saved ? saved->islands[i] : std::string_view();
      residents_[i] = std::make_unique<Resident>(archipelago, plan, own[i], bytes);
    });
  });
  // Migrants in flight are saved with the island that they left, and set out again.
  if (migrates_ && generation_ >= archipelago.islands.interval) dispatch();
}

double Block::best_fidelity() const {
  double best = 0;
  for (const auto& resident : residents_) best = std::max(best, resident->island().status().best_fidelity);
  return best;
}

void Block::step_towards(std::uint64_t target, const std::function<bool()>& give_up) {
  const std::uint64_t interval = archipelago_.islands.interval;
  const std::uint64_t migration = (generation_ / interval + 1) * interval;
  const bool migrating = migrates_ && migration <= target;
  const std::uint64_t last = migrating ? migration : target;
  parallel_for(residents_.size(), [&](std::size_t i) {
    if (give_up()) gave_up_ = true;
    if (gave_up_) return;
    for (std::uint64_t generation = generation_ + 1; generation <= last; ++generation) {
      residents_[i]->evolve();
      if (generation < last || !migrating) residents_[i]->note(generation);
    }
  });
  generation_ = last;
  if (migrating) migrate();
}

void Block::migrate() {
  ferry_.collect();
  parallel_for(residents_.size(), [&](std::size_t i) {
    if (gave_up_) return;
    residents_[i]->migrate(ferry_.arrivals(residents_[i]->index()));
    residents_[i]->note(generation_);
  });
  dispatch();
}

void Block::dispatch() {
  Parties leaving;
  for (const auto& resident : residents_) leaving.emplace(resident->index(), resident->departed());
  ferry_.dispatch(std::move(leaving));
}

Snapshot Block::snapshot() const {
  Snapshot snapshot{generation_, std::vector<std::string>(residents_.size())};
  parallel_for(residents_.size(), [&](std::size_t i) { snapshot.islands[i] = residents_[i]->save(); });
  return snapshot;
}

Harvest Block::harvest(RankReport report) {
  report.islands = residents_.size();
  report.messages = ferry_.messages();
  report.message_bytes = ferry_.message_bytes();
  Harvest harvest{.ranks = {report}};
  std::vector<std::vector<Found>> lower, upper;
  for (const auto& resident : residents_) {
    (resident->index() < lower_end_ ? lower : upper).push_back(resident->island().front());
    std::ranges::move(resident->take_history(), std::back_inserter(harvest.history));
  }
  harvest.front = merge_fronts(lower, archipelago_.search.fitness);
  harvest.upper_front = merge_fronts(upper, archipelago_.search.fitness);
  return harvest;
}

}  // namespace rulegen
