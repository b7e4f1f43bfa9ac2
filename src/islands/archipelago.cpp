#include "rulegen/islands/archipelago.hpp"

#include <algorithm>

#include "block.hpp"
#include "progress.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/stopwatch.hpp"

namespace rulegen {
namespace {

constexpr double seconds_per_round = 0.03;
constexpr std::uint64_t slices_per_round = 8;

/// What the ranks agree on, as maxima.
enum Ballot : std::size_t { wants_stop, wants_checkpoint, fidelity_so_far, seconds_per_generation };

/// The search on one rank. It goes in rounds: the ranks vote when a round starts and learn the outcome when it ends,
/// so they stop and save at one generation, and yet none waits unless it is a whole round ahead. Rounds
/// change no result, so the clock may set their length.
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

  /// Returns the generation from which the next start would go on.
  std::uint64_t run() {
    std::uint64_t round = 1;
    ProgressLog progress(generation(), plan_.generations);
    while (generation() < plan_.generations) {
      transport_.start_maxima(ballot());
      advance(round);
      const std::vector<double> agreed = transport_.finish_maxima();
      if (agreed[wants_stop] > 0) break;
      if (agreed[wants_checkpoint] > 0 && !save()) break;
      if (transport_.is_root()) progress.update(generation(), agreed[fidelity_so_far]);
      const double fitting = seconds_per_round / agreed[seconds_per_generation];
      round = static_cast<std::uint64_t>(std::clamp(fitting, 1.0, 2.0 * static_cast<double>(round)));
    }
    if (save()) return generation();
    if (transport_.is_root()) say("The generation under way takes too long to wait for; giving it up");
    return shards_->generation();
  }

  Harvest harvest() {
    transport_.barrier();  // So that waiting for the slowest rank counts.
    return block_.harvest({.seconds = watch_.seconds(),
                           .waiting_seconds = transport_.waiting_seconds() - waited_before_,
                           .checkpoint_seconds = saving_seconds_});
  }

 private:
  std::vector<double> ballot() const {
    const bool stop = supervision_.should_stop && supervision_.should_stop();
    const double period = supervision_.checkpoint_seconds;
    const bool due = transport_.is_root() && period > 0 && since_saved_.seconds() >= period;
    return {stop ? 1.0 : 0.0, due ? 1.0 : 0.0, block_.best_fidelity(), pace_};
  }

  bool overdue() const {
    return shards_ && supervision_.checkpoint_seconds > 0 && supervision_.stop_overdue && supervision_.stop_overdue();
  }

  void advance(std::uint64_t round) {
    const Stopwatch watch;
    const std::uint64_t end = std::min(plan_.generations, generation() + round);
    // MPI moves messages and votes only inside its calls, and there may be no migration to make one.
    const std::uint64_t slice = transport_.ranks() == 1 ? round : std::max<std::uint64_t>(1, round / slices_per_round);
    while (generation() < end) {
      block_.step_towards(std::min(end, generation() + slice), [&] { return overdue(); });
      transport_.progress();
    }
    pace_ = watch.seconds() / static_cast<double>(round);
  }

  /// False when a rank has given up, so that there is no whole generation to save.
  bool save() {
    block_.settle();
    if (!shards_ || shards_->holds(generation())) return true;
    if (transport_.maximum(block_.gave_up() ? 1 : 0) > 0) return false;
    const Stopwatch saving;
    const double waited = transport_.waiting_seconds();
    shards_->save(block_.snapshot());
    saving_seconds_ += saving.seconds() - (transport_.waiting_seconds() - waited);
    since_saved_ = Stopwatch();
    if (transport_.is_root() && generation() < plan_.generations) say("Saved generation {}", generation());
    return true;
  }

  Transport& transport_;
  const Supervision& supervision_;
  const Plan& plan_;
  Stopwatch watch_;
  Stopwatch since_saved_;
  double waited_before_;
  double saving_seconds_ = 0;
  double pace_ = seconds_per_round;  ///< The last round's seconds per generation.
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
  const std::uint64_t last = voyage.run();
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
