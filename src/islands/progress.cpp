#include "progress.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "rulegen/core/display.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/percent.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

std::string time_left_text(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

void warn_of_uneven_work(const Plan& plan) {
  const auto ranks = static_cast<std::size_t>(plan.layout.ranks());
  const std::size_t islands = plan.layout.islands();
  if (ranks > islands) return;  // A run says so before it trains the network.
  std::uint64_t busiest = 0;
  for (int rank = 0; rank < plan.layout.ranks(); ++rank) busiest = std::max(busiest, plan.rank_work(rank));
  const double idle =
      1 - std::accumulate(plan.work.begin(), plan.work.end(), 0.0) / static_cast<double>(busiest * ranks);
  if (idle > 0.05) {
    say("The work of {} islands does not divide among {} ranks, which will wait about {:.0f}% of the time", islands,
        ranks, 100 * idle);
  }
}

}  // namespace

void log_start(const Plan& plan, std::uint64_t generation) {
  if (generation > plan.generations) {
    say("The checkpoint is at generation {}, past the budget of {}; keeping what it found", generation,
        plan.generations);
  }
  if (generation >= plan.generations) return;
  say("{} for {}: {} on {} of {}", generation == 0 ? "Searching" : fmt::format("Resuming at generation {}", generation),
      count_text(plan.generations - generation, "generation"), count_text(plan.layout.islands(), "island"),
      count_text(plan.layout.ranks(), "rank"), count_text(thread_count(), "thread"));
  warn_of_uneven_work(plan);
}

void ProgressLog::update(std::uint64_t generation, double best_fidelity) {
  const double now = watch_.seconds();
  if (now - logged_at_ < std::clamp(now / 10, 1.5, 60.0)) return;
  logged_at_ = now;
  const double left = now * static_cast<double>(last_ - generation) / static_cast<double>(generation - first_);
  say("Generation {} of {}: best fidelity {}, {} left", generation, last_, percent_text(best_fidelity, 2),
      time_left_text(left));
}

void log_waiting(std::span<const RankReport> ranks) {
  if (ranks.size() == 1) return;
  constexpr std::size_t per_line = 16;
  for (std::size_t first = 0; first < ranks.size(); first += per_line) {
    std::vector<std::string> shares;
    for (const RankReport& rank : ranks.subspan(first, std::min(per_line, ranks.size() - first))) {
      shares.push_back(fmt::format("{:.1f}%", 100 * rank.waiting_share()));
    }
    say("Share of the search spent waiting, ranks {} to {}: {}", first, first + shares.size() - 1, joined(shares, " "));
  }
}

}  // namespace rulegen
