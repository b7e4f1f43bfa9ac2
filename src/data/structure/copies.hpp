#pragma once

#include <vector>

#include "structure/cell_keys.hpp"

namespace rulegen {

/// The sets of rows that are equal in every column in use, where that is more common than chance would make it. A
/// table of a few discrete columns repeats rows by nature, and new rows will repeat them too, so those are no copies.
/// If most rows are copies but for a few columns, such as the number of a visit, those columns do not count.
RowSets copied_rows(const Table& table);

/// For each test row, whether it is a training row again. None is unless more are than chance would give.
std::vector<bool> repeated_rows(const Table& train, const Table& test);

}  // namespace rulegen
