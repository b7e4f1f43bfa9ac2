#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// Row numbers, in rising order.
struct Split {
  std::vector<RowIndex> train;
  std::vector<RowIndex> test;
};

/// Holds out about `test_fraction` of each class, and leaves every class at least one training row. `classes` has one
/// entry for each row: pass the labels, else the answers, else zeros. Rows with the same entry in `groups`, which may
/// be empty, stay on one side.
Split stratified_split(std::span<const ClassId> classes, std::span<const std::int32_t> groups, double test_fraction,
                       std::uint64_t seed);

/// Classes to split by when the labels are numbers: up to ten ranges of about equally many rows, so that both sides get
/// their share of a long tail.
std::vector<ClassId> quantile_strata(std::span<const double> numbers);

}  // namespace rulegen
