#pragma once

#include "rulegen/assembly/assemble.hpp"

namespace rulegen {

/// Sets `recommended` and `reason` for the assembly's front, and warns when `rules.min_fidelity` is out of reach.
void recommend(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t rows, const AssemblyOptions& options);

/// Names `rules.max_total_premises` when that, and not the model or the search, keeps the rules far from the model.
void warn_of_limit(Assembly& assembly, const FidelityMeasures& fidelity, std::size_t classes, const RuleLimits& limits);

}  // namespace rulegen
