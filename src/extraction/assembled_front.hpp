#pragma once

#include "rulegen/assembly/assemble.hpp"
#include "rulegen/extraction/stages.hpp"

namespace rulegen {

/// Simplifies the search's front and chooses among its members.
Assembly assembled_front(const Subject& subject, const Samples& samples, const Problem& problem,
                         const SearchResult& search, const StageSettings& settings);

}  // namespace rulegen
