#pragma once

#include <optional>
#include <vector>

#include "rulegen/data/reading/missing_cells.hpp"
#include "rulegen/data/reading/table_source.hpp"

namespace rulegen::reading {

/// The column of weights in a later table: `data.weights`, else the training table's. A table may lack the latter.
/// Throws InputError when it lacks one that only the settings name.
std::optional<std::size_t> find_weights(const TableHead& head, const DataOptions& options, const Layout& training);

/// Throws InputError unless each cell is a number from 0 up. `rows_before` places a chunk in its file.
std::vector<double> to_weights(RawColumn raw, const TableHead& head, const MissingCells& missing,
                               std::size_t rows_before = 0);

}  // namespace rulegen::reading
