#pragma once

#include "rulegen/data/dataset.hpp"

namespace rulegen::reading {

/// Leaves out the rows of weight 0, with a note. Throws InputError when that is all of them.
void drop_weightless_rows(Dataset& data);

/// Leaves out the rows whose label, answer or score is missing, and returns their number.
std::size_t drop_unclassed_rows(Dataset& data);

/// A checksum of the names and values, whatever the format that they came in.
std::uint32_t content_checksum(const Dataset& data);

/// Throws InputError when rules cannot be drawn from these rows, and notes what is doubtful.
void check_learnable(Dataset& data, const DataOptions& options, bool model_exists);

}  // namespace rulegen::reading
