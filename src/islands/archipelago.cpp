#include "rulegen/islands/archipelago.hpp"

#include <algorithm>

#include "block.hpp"
#include "progress.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/parallel.hpp"
#include "rulegen/core/stopwatch.hpp"

namespace rulegen {
namespace {

constexpr double work_per_round = 30e6;  // About 30 ms.
constexpr std::uint64_t slices_per_round = 8;

/// What the ranks agree on, as maxima.
enum Ballot : std::size_t { wants_stop, wants_checkpoint, fidelity_so_far };

/// The search on one rank. It goes in rounds: the ranks vote when a round starts and learn the outcome when it ends,
/// so they stop and save at one generation, and yet none waits unless it is a whole round ahead.
class Voyage {
 public:
  Voyage(Transport& transport, const Archipelago& archipelago, const Supervision& supervision, const Plan& plan)
      : transport_(transport),
        supervision_(supervision),
        plan_(plan),
        waited_before_(transport.waiting_seconds()),
        shards_(supervision.checkpoint ? std::make_unique<Shards>(transport, *supervision.checkpoint, plan.layout)
                                       : nullptr),
        block_(transport, archipelago, plan, shards_ ? shards_->load() : std::nullopt) {}

  std::uint64_t generation() const { return block_.generation(); }

  void run() {
    const std::uint64_t round = generations_per_round();
    ProgressLog progress(generation(), plan_.generations);
    while (generation() < plan_.generations) {
      transport_.start_maxima(ballot());
      advance(round);
      const std::vector<double> agreed = transport_.finish_maxima();
      if (agreed[wants_stop] > 0) break;
      if (agreed[wants_checkpoint] > 0) save();
      if (transport_.is_root()) progress.update(generation(), agreed[fidelity_so_far]);
    }
    save();
  }

  Harvest harvest() {
    transport_.barrier();  // So that waiting for the slowest rank counts.
    return block_.harvest({.seconds = watch_.seconds(),
                           .waiting_seconds = transport_.waiting_seconds() - waited_before_,
                           .checkpoint_seconds = saving_seconds_});
  }

 private:
  std::uint64_t generations_per_round() {
    const int rank = transport_.rank();
    const double per_thread = static_cast<double>(plan_.rank_work(rank)) / thread_count();
    const double slowest = std::max<double>(transport_.maximum(per_thread), std::ranges::max(plan_.work));
    return static_cast<std::uint64_t>(std::max(1.0, work_per_round / slowest));
  }

  std::vector<double> ballot() const {
    const bool stop = supervision_.should_stop && supervision_.should_stop();
    const double period = supervision_.checkpoint_seconds;
    const bool due = transport_.is_root() && period > 0 && since_saved_.seconds() >= period;
    return {stop ? 1.0 : 0.0, due ? 1.0 : 0.0, block_.best_fidelity()};
  }

  void advance(std::uint64_t round) {
    const std::uint64_t end = std::min(plan_.generations, generation() + round);
    // MPI moves messages and votes only inside its calls, and there may be no migration to make one.
    const std::uint64_t slice = transport_.ranks() == 1 ? round : std::max<std::uint64_t>(1, round / slices_per_round);
    while (generation() < end) {
      block_.step_towards(std::min(end, generation() + slice));
      transport_.progress();
    }
  }

  void save() {
    block_.settle();
    if (!shards_ || shards_->holds(generation())) return;
    const Stopwatch saving;
    const double waited = transport_.waiting_seconds();
    shards_->save(block_.snapshot());
    saving_seconds_ += saving.seconds() - (transport_.waiting_seconds() - waited);
    since_saved_ = Stopwatch();
    if (transport_.is_root() && generation() < plan_.generations) say("Saved generation {}", generation());
  }

  Transport& transport_;
  const Supervision& supervision_;
  const Plan& plan_;
  Stopwatch watch_;
  Stopwatch since_saved_;
  double waited_before_;
  double saving_seconds_ = 0;
  std::unique_ptr<Shards> shards_;
  Block block_;
};

}  // namespace

SearchResult run_archipelago(Transport& transport, const Archipelago& archipelago, const Supervision& supervision) {
  Plan plan;
  together(transport, [&] { plan = make_plan(archipelago, transport.ranks()); });
  Voyage voyage(transport, archipelago, supervision, plan);
  const std::uint64_t first = voyage.generation();
  if (transport.is_root()) {
    warn_of_unused_edges(archipelago.islands);
    log_start(plan, first);
  }
  voyage.run();
  const std::uint64_t last = voyage.generation();
  Harvest harvest = gather_harvest(transport, voyage.harvest(), archipelago.search.fitness);
  if (transport.is_root() && last > first) log_waiting(harvest.ranks);
  return {.finished = last >= plan.generations,
          .past_budget = last > plan.generations,
          .generations = last,
          .resumed_from_generation = first,
          .front = std::move(harvest.front),
          .history = std::move(harvest.history),
          .ranks = std::move(harvest.ranks)};
}

}  // namespace rulegen
