#pragma once

#include "rulegen/core/failure.hpp"

/// The stages of a run, and the settings that decide how much memory each takes.
namespace rulegen::memory_use {

inline constexpr MemoryUse reading{"reading the input files",
                                   "Leave columns out with data.ignore, or give fewer rows."};
inline constexpr MemoryUse network{"training or running the network",
                                   "Lower network.hidden or network.batch, or leave columns out with data.ignore."};
inline constexpr MemoryUse sampling{"querying the network", "Lower sample.queries or sample.max_rows."};
inline constexpr MemoryUse preparing{
    "preparing the sample for the search",
    "Lower sample.max_rows or sample.max_cuts. Each rank holds a copy, which its threads share."};
inline constexpr MemoryUse searching{
    "searching", "Lower islands.count, search.population, rules.max_total_premises or sample.max_rows."};
inline constexpr MemoryUse assembling{"choosing the rule base and writing the results",
                                      "Lower rules.max_total_premises or rules.simplify_steps."};

}  // namespace rulegen::memory_use
