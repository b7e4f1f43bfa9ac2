#include "rank_islands.hpp"

#include <algorithm>
#include <iterator>

#include "rulegen/core/parallel.hpp"

namespace rulegen {

RankIslands::RankIslands(Transport& transport, const Archipelago& archipelago, const Plan& plan,
                         const std::optional<Snapshot>& saved)
    : archipelago_(archipelago),
      migrates_(std::ranges::any_of(plan.links, [](const auto& targets) { return !targets.empty(); })),
      generation_(saved ? saved->generation : 0),
      lower_end_(plan.layout.ranges.end(transport.rank())),
      exchange_(transport, plan.links, plan.layout) {
  const std::vector<std::size_t> own = plan.layout.islands_of(transport.rank());
  islands_.resize(own.size());
  together(transport, [&] {
    parallel_for(islands_.size(), [&](std::size_t i) {
      const std::string_view bytes = saved ? saved->islands[i] : std::string_view();
      islands_[i] = std::make_unique<LocalIsland>(archipelago, plan, own[i], bytes);
    });
  });
  // Migrants in flight are saved with the island that they left, and are now sent again.
  if (migrates_ && generation_ >= archipelago.islands.interval) send_emigrants();
}

double RankIslands::best_fidelity() const {
  double best = 0;
  for (const auto& local : islands_) best = std::max(best, local->island().status().best_fidelity);
  return best;
}

void RankIslands::step_towards(std::uint64_t target, const std::function<bool()>& give_up) {
  const std::uint64_t interval = archipelago_.islands.interval;
  const std::uint64_t migration = (generation_ / interval + 1) * interval;
  const bool migrating = migrates_ && migration <= target;
  const std::uint64_t last = migrating ? migration : target;
  parallel_for(islands_.size(), [&](std::size_t i) {
    if (give_up()) gave_up_ = true;
    if (gave_up_) return;
    for (std::uint64_t generation = generation_ + 1; generation <= last; ++generation) {
      islands_[i]->evolve();
      if (generation < last || !migrating) islands_[i]->record(generation);
    }
  });
  generation_ = last;
  if (migrating) migrate();
}

void RankIslands::migrate() {
  exchange_.receive();
  parallel_for(islands_.size(), [&](std::size_t i) {
    if (gave_up_) return;
    islands_[i]->migrate(exchange_.arrivals(islands_[i]->index()));
    islands_[i]->record(generation_);
  });
  send_emigrants();
}

void RankIslands::send_emigrants() {
  MigrantsByOrigin leaving;
  for (const auto& local : islands_) leaving.emplace(local->index(), local->emigrants());
  exchange_.send(std::move(leaving));
}

Snapshot RankIslands::snapshot() const {
  Snapshot snapshot{generation_, std::vector<std::string>(islands_.size())};
  parallel_for(islands_.size(), [&](std::size_t i) { snapshot.islands[i] = islands_[i]->save(); });
  return snapshot;
}

RankResults RankIslands::take_results(RankReport report) {
  report.islands = islands_.size();
  report.messages = exchange_.messages();
  report.message_bytes = exchange_.message_bytes();
  RankResults results{.ranks = {report}};
  std::vector<std::vector<Found>> lower, upper;
  for (const auto& local : islands_) {
    (local->index() < lower_end_ ? lower : upper).push_back(local->island().front());
    std::ranges::move(local->take_history(), std::back_inserter(results.history));
  }
  results.front = merge_fronts(lower, archipelago_.search.fitness);
  results.upper_front = merge_fronts(upper, archipelago_.search.fitness);
  return results;
}

}  // namespace rulegen
