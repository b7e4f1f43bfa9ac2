#include "running/workshop.hpp"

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

Workshop::Needs Workshop::needs_of(const Settings& settings) {
  Needs needs;
  for (const auto& [key, value] : setting_texts(settings)) {
    if (key.starts_with("sample.") || key == "rules.exclude") needs.first += value + '\n';
    if (key.starts_with("rules.")) needs.second += value + '\n';
  }
  return needs;
}

Workshop::Workshop(const Subject& subject, const Settings& base)
    : subject_(subject), size_limit_(base.limits.max_total_premises), judge_(subject, base) {
  prepare(base);
  conditions_ = {budget(base), subject.test->table.rows, judge_.queries()};
}

void Workshop::prepare(const Settings& settings) {
  const Needs needs = needs_of(settings);
  if (needs == held_) return;
  const bool same_samples = std::exchange(held_, {}).first == needs.first;
  problem_.reset();
  if (!same_samples) samples_ = sample_subject(subject_, settings);
  problem_.emplace(problem_of(search_input(subject_, samples_, settings), settings));
  held_ = needs;
}

std::uint64_t Workshop::generation_work(const Settings& settings) const {
  std::uint64_t work = 0;
  for (const SearchOptions& island : options_per_island(settings.islands, settings.search)) {
    work += work_per_generation(*problem_, island);
  }
  return work;
}

/// What a run of the base settings would spend, except that the default cap on generations yields to a given work.
std::uint64_t Workshop::budget(const Settings& base) const {
  const IslandOptions& caps = base.islands;
  if (caps.work > 0 && caps.generations == defaults<IslandOptions>().generations) return caps.work;
  const std::uint64_t most = caps.work > 0 ? caps.work : std::numeric_limits<std::uint64_t>::max();
  const std::uint64_t each = generation_work(base);
  return caps.generations <= most / each ? caps.generations * each : most;
}

RunRecord Workshop::run(Settings settings, std::uint64_t seed) const {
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
  judge_.score(assemble_rules(subject_, samples_, *problem_, search, settings), record);
  return record;
}

}  // namespace rulegen
