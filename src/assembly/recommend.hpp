#pragma once

#include "rulegen/assembly/assemble.hpp"

namespace rulegen {

/// Sets `recommended` and `reason` for the assembly's front, and warns when `rules.min_fidelity` is out of reach.
void recommend(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t rows, const AssemblyOptions& options);

}  // namespace rulegen
