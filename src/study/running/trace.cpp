#include "running/trace.hpp"

#include <algorithm>
#include <bit>

namespace rulegen {
namespace {

constexpr double least_trace_growth = 1.02;
constexpr std::size_t most_epoch_records = 512;
constexpr std::size_t fewest_epochs_kept = 8;

/// A record for each island, all of one generation.
using GenerationRecords = std::span<const IslandRecord>;

TracePoint trace_point(GenerationRecords islands, std::size_t size_limit) {
  TracePoint point;
  std::vector<float> best(std::bit_width(2 * size_limit - 1));
  for (const IslandRecord& island : islands) {
    const std::vector<float>& profile = island.status.front_profile;
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], profile[std::min(i, profile.size() - 1)]);
    point.work += static_cast<double>(island.status.counts.work);
    point.diversity += island.status.diversity / static_cast<double>(islands.size());
  }
  for (const float fidelity : best) point.fitted_quality += fidelity / static_cast<double>(best.size());
  return point;
}

void count_migrants(GenerationRecords islands, Measures& measures) {
  measures.migrants_sent = measures.migrants_accepted = measures.migrants_improved = measures.bytes_sent = 0;
  for (const IslandRecord& island : islands) {
    measures.migrants_sent += static_cast<double>(island.migrants_sent);
    measures.migrants_accepted += static_cast<double>(island.status.counts.migrants_accepted);
    measures.migrants_improved += static_cast<double>(island.status.counts.migrants_improved);
    measures.bytes_sent += static_cast<double>(island.bytes_sent);
  }
}

/// A multiple of the migration interval, large enough to keep a run's stored history short.
std::uint64_t generations_between_records(std::uint64_t generations, const IslandOptions& islands) {
  const std::uint64_t kept = std::max(fewest_epochs_kept, most_epoch_records / islands.count);
  return islands.interval * std::max<std::uint64_t>(1, (generations / islands.interval + kept - 1) / kept);
}

}  // namespace

void trace_search(const SearchResult& search, const IslandOptions& islands, std::size_t size_limit, RunRecord& record) {
  const std::uint64_t stride = generations_between_records(search.generations, islands);
  std::uint64_t due = 0;
  for (std::size_t first = 0; first < search.history.size(); first += islands.count) {
    const GenerationRecords records = GenerationRecords(search.history).subspan(first, islands.count);
    const std::uint64_t generation = records[0].status.counts.generation;
    const bool last = generation == search.generations;
    const TracePoint point = trace_point(records, size_limit);
    if (record.trace.empty() || last || point.work >= least_trace_growth * record.trace.back().work) {
      record.trace.push_back(point);
    }
    if (generation < due && !last) continue;
    record.epochs.insert(record.epochs.end(), records.begin(), records.end());
    due = (generation / stride + 1) * stride;
  }
  for (IslandRecord& island : record.epochs) island.status.front_profile.clear();
  record.measures.generations = static_cast<double>(search.generations);
  record.measures.work = record.trace.back().work;
  record.measures.fitted_quality = record.trace.back().fitted_quality;
  count_migrants(GenerationRecords(search.history).last(islands.count), record.measures);
}

}  // namespace rulegen
