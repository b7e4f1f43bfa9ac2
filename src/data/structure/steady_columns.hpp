#pragma once

#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// Those of `columns` that seem to stay the same within sets of rows, as a patient's traits do from visit to visit. It
/// is a quick guess from the first rows, which the caller must confirm. Empty unless they are most of the columns.
std::vector<std::size_t> steady_columns(const Table& table, std::span<const std::size_t> columns);

}  // namespace rulegen
