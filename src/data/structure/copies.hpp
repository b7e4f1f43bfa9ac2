#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// Rows that have one key, in rising order, for each key that several rows have.
using RowSets = std::vector<std::vector<RowIndex>>;

RowSets rows_sharing_keys(std::span<const std::uint64_t> keys);

/// The sets of rows that are equal in every column in use, where that is more common than chance would make it. A
/// table of a few discrete columns repeats rows by nature, and new rows will repeat them too, so those are no copies.
RowSets copied_rows(const Table& table);

/// For each test row, whether it is a training row again. None is unless more are than chance would give.
std::vector<bool> repeated_rows(const Table& train, const Table& test);

}  // namespace rulegen
