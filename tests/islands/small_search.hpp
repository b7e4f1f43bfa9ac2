#pragma once

#include <map>
#include <string>

#include "rulegen/core/random.hpp"
#include "rulegen/islands/archipelago.hpp"
#include "thread_ranks.hpp"

namespace rulegen::test {

/// Noisy enough that a short search is still improving, so that any slip shows in its result.
inline Sample noisy_sample() {
  Sample sample{.classes = {"no", "yes"}, .real_rows = 256};
  for (const char* name : {"a", "b", "c", "d", "e", "f"})
    sample.columns.push_back({.name = name, .cuts = {1, 2, 3, 4}});
  Random random(7);
  for (std::size_t row = 0; row < sample.real_rows; ++row) {
    std::size_t sum = random.below(5);
    for (std::size_t column = 0; column < sample.columns.size(); ++column)
      sum += sample.bins.emplace_back(random.below(5));
    sample.answers.push_back(sum > 14 ? 1 : 0);
    sample.weights.push_back(1);
  }
  return sample;
}

using Changes = std::map<std::string, SettingValue>;

inline Archipelago small_archipelago(const Changes& changes) {
  static const Sample sample = noisy_sample();
  static const Problem problem(sample, defaults<RuleLimits>());
  Archipelago archipelago{problem, defaults<SearchOptions>(), defaults<IslandOptions>(), 3};
  SettingTable table = table_of(archipelago.islands);
  archipelago.search.declare(table);
  const Changes usual = {{"islands.count", {"4"}},    {"islands.topology", {"ring"}}, {"islands.interval", {"3"}},
                         {"islands.migrants", {"2"}}, {"search.generations", {"14"}}, {"search.work", {"0"}}};
  for (const Changes& each : {usual, changes}) {
    for (const auto& [key, value] : each) table.set(key, value);
  }
  return archipelago;
}

/// Rank 0's result. Each rank has its own store, as a process would.
inline SearchResult search_on(int ranks, const Archipelago& archipelago, const std::filesystem::path& folder = {}) {
  return on_ranks(ranks, [&](Transport& transport) {
    CheckpointStore store(folder);
    return run_archipelago(transport, archipelago, {.checkpoint = folder.empty() ? nullptr : &store});
  })[0];
}

/// Stands for all that must not depend on ranks, threads or stops.
inline std::size_t outcome(const SearchResult& result) {
  return std::hash<std::string>()(to_bytes(result.front) + to_bytes(result.history));
}

}  // namespace rulegen::test
