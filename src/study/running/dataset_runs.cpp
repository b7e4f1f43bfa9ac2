#include "running/dataset_runs.hpp"

#include <algorithm>

#include "rulegen/cluster/stop.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/stopwatch.hpp"
#include "rulegen/study/study.hpp"
#include "running/trace.hpp"

namespace rulegen {
namespace {

constexpr std::uint64_t uncapped_generations = 1'000'000'000'000'000;

}  // namespace

DatasetRuns::SharingKey DatasetRuns::sharing_key(const Settings& settings) {
  SharingKey shared;
  for (const auto& [key, value] : setting_texts(settings)) {
    if (key.starts_with("sample.") || key == "rules.exclude" || key == "rules.scores") shared.first += value + '\n';
    if (key.starts_with("rules.")) shared.second += value + '\n';
  }
  return shared;
}

DatasetRuns::DatasetRuns(const Subject& subject, const Settings& base)
    : subject_(subject), size_limit_(base.limits.max_total_premises), scorer_(subject, base) {
  prepare(base);
  conditions_ = {budget(base),      subject.test->table.rows, scorer_.queries(),
                 scorer_.quality(), subject.decision.text(),  !subject.test->weights.empty()};
}

void DatasetRuns::prepare(const Settings& settings) {
  if (settings.search.fitness == FitnessKind::probe && subject_.decision.automatic) {
    throw InputError(
        "search.fitness: probe needs the likeliest class as the decision; set decision.threshold: likeliest for the "
        "dataset");
  }
  check_explainable(subject_, settings);
  const SharingKey key = sharing_key(settings);
  if (key == held_) return;
  const bool same_samples = std::exchange(held_, {}).first == key.first;
  problem_.reset();
  if (!same_samples) samples_ = sample_subject(subject_, settings);
  problem_.emplace(problem_of(search_input(subject_, samples_, settings), settings));
  held_ = key;
}

std::uint64_t DatasetRuns::generation_work(const Settings& settings) const {
  std::uint64_t work = 0;
  for (const SearchOptions& island : options_per_island(settings.islands, settings.search)) {
    work += work_per_generation(*problem_, island);
  }
  return work;
}

/// The work that a run of the base settings would do. If they give search.work and leave search.generations at its
/// default, the work alone counts.
std::uint64_t DatasetRuns::budget(const Settings& base) const {
  const IslandOptions& caps = base.islands;
  if (caps.work > 0 && caps.generations == defaults<IslandOptions>().generations) return caps.work;
  const std::uint64_t most = caps.work > 0 ? caps.work : std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t each = generation_work(base);
  return caps.generations <= most / each ? caps.generations * each : most;
}

RunRecord DatasetRuns::run(Settings settings, std::uint64_t seed) const {
  if (const std::uint64_t each = generation_work(settings); each > conditions_.work) {
    throw InputError("one generation takes more work ({}) than the study gives a run ({}); raise search.work",
                     count_text(each), count_text(conditions_.work));
  }
  settings.seed = seed;
  settings.islands.work = conditions_.work;
  settings.islands.generations = uncapped_generations;

  const Stopwatch watch;
  LocalTransport alone;
  const SearchResult search = search_rules(alone, *problem_, settings, {.should_stop = should_stop});
  if (!search.finished) return {};
  RunRecord record{.status = RunRecord::Status::done, .conditions = conditions_};
  record.measures.seconds = watch.seconds();
  trace_search(search, settings.islands, size_limit_, record);
  scorer_.score(assemble_rules(subject_, samples_, *problem_, search, settings), record);
  return record;
}

}  // namespace rulegen
