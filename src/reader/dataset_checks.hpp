#pragma once

#include "rulegen/data/dataset.hpp"

namespace rulegen::reading {

/// Of the names and values, so not of the file's spelling.
std::uint32_t content_checksum(const Dataset& data);

/// Throws InputError when rules cannot be drawn from these rows, and notes what is doubtful.
void check_learnable(Dataset& data, const DataOptions& options, bool model_exists);

}  // namespace rulegen::reading
