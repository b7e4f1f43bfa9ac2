#include "rulegen/islands/archipelago.hpp"

#include <algorithm>

#include "progress.hpp"
#include "rank_islands.hpp"
#include "rulegen/core/log.hpp"
#include "rulegen/core/stopwatch.hpp"

namespace rulegen {
namespace {

constexpr double seconds_per_round = 0.03;
constexpr std::uint64_t slices_per_round = 8;

/// The numbers that each rank gives once a round. All ranks then learn the maximum of each.
enum Vote : std::size_t { wants_stop, wants_checkpoint, fidelity_so_far, seconds_per_generation };

/// One rank's loop over the generations, with its stops and checkpoints. All ranks must stop and save at the same
/// generation, but a barrier after each would make all as slow as the slowest. So the loop goes in rounds of some
/// generations: each rank votes when a round starts and reads the outcome when it ends, and waits only if it is a
/// whole round ahead. Rounds change no result, so the clock may set their length.
class RankSearch {
 public:
  RankSearch(Transport& transport, const Archipelago& archipelago, const Supervision& supervision, const Plan& plan)
      : transport_(transport),
        supervision_(supervision),
        plan_(plan),
        waited_before_(transport.waiting_seconds()),
        shards_(supervision.checkpoint
                    ? std::make_unique<Shards>(transport, *supervision.checkpoint, supervision.run, plan.layout)
                    : nullptr),
        islands_(transport, archipelago, plan, shards_ ? shards_->load() : std::nullopt) {}

  std::uint64_t generation() const { return islands_.generation(); }

  /// Returns the generation from which the next start would go on.
  std::uint64_t run() {
    std::uint64_t round = 1;
    ProgressLog progress(generation(), plan_.generations);
    while (generation() < plan_.generations) {
      transport_.start_maxima(vote());
      advance(round);
      const std::vector<double> agreed = transport_.finish_maxima();
      if (agreed[wants_stop] > 0) break;
      if (agreed[wants_checkpoint] > 0 && !save()) break;
      if (transport_.is_root()) progress.update(generation(), agreed[fidelity_so_far]);
      if (transport_.is_root() && supervision_.on_progress) supervision_.on_progress(generation(), plan_.generations);
      const double fitting = seconds_per_round / agreed[seconds_per_generation];
      round = static_cast<std::uint64_t>(std::clamp(fitting, 1.0, 2.0 * static_cast<double>(round)));
    }
    if (save()) return generation();
    if (transport_.is_root()) say("The generation under way takes too long to wait for; giving it up");
    return shards_->generation();
  }

  RankResults take_results() {
    transport_.barrier();  // So that waiting for the slowest rank counts.
    return islands_.take_results({.seconds = watch_.seconds(),
                                  .waiting_seconds = transport_.waiting_seconds() - waited_before_,
                                  .checkpoint_seconds = saving_seconds_});
  }

 private:
  std::vector<double> vote() const {
    const bool stop = supervision_.should_stop && supervision_.should_stop();
    const double period = supervision_.checkpoint_seconds;
    const bool due = transport_.is_root() && period > 0 && since_saved_.seconds() >= period;
    return {stop ? 1.0 : 0.0, due ? 1.0 : 0.0, islands_.best_fidelity(), generation_seconds_};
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
      islands_.step_towards(std::min(end, generation() + slice), [&] { return overdue(); });
      transport_.progress();
    }
    generation_seconds_ = watch.seconds() / static_cast<double>(round);
  }

  /// False when a rank has given up, so that there is no whole generation to save.
  bool save() {
    islands_.receive_migrants();
    if (!shards_ || shards_->holds(generation())) return true;
    if (transport_.maximum(islands_.gave_up() ? 1 : 0) > 0) return false;
    const Stopwatch saving;
    const double waited = transport_.waiting_seconds();
    shards_->save(islands_.snapshot());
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
  double generation_seconds_ = seconds_per_round;  ///< The last round's seconds per generation.
  std::unique_ptr<Shards> shards_;
  RankIslands islands_;
};

}  // namespace

SearchResult run_archipelago(Transport& transport, const Archipelago& archipelago, const Supervision& supervision) {
  Plan plan;
  together(transport, [&] { plan = make_plan(archipelago, transport.ranks()); });
  RankSearch search(transport, archipelago, supervision, plan);
  const std::uint64_t first = search.generation();
  if (transport.is_root()) log_start(plan, first);
  const std::uint64_t last = search.run();
  RankResults results = gather_results(transport, search.take_results(), archipelago.search.fitness);
  if (transport.is_root() && last > first) log_waiting(results.ranks);
  return {.finished = last >= plan.generations,
          .past_budget = last > plan.generations,
          .generations = last,
          .resumed_from_generation = first,
          .front = std::move(results.front),
          .history = std::move(results.history),
          .ranks = std::move(results.ranks)};
}

}  // namespace rulegen
