#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"

namespace rulegen {

/// The rows to learn from, and the rows that may truly be called held out.
struct TrainAndTest {
  Dataset train;
  std::optional<Dataset> test;        ///< None when nothing is held out.
  std::vector<std::string> warnings;  ///< Sentences on why there are fewer test rows than were asked for.
};

/// Holds out `data.test_fraction` of each class, in whole groups.
TrainAndTest hold_out(Dataset all, const DataOptions& options, std::uint64_t seed);

/// Takes the user's own test rows, without those that repeat a training row beyond chance or belong to one of its
/// groups. If too few are left, there are none. `data.group=none` keeps them all.
TrainAndTest hold_out(Dataset train, Dataset test, const DataOptions& options);

}  // namespace rulegen
