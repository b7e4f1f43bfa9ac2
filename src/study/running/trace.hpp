#pragma once

#include "rulegen/islands/archipelago.hpp"
#include "rulegen/study/record.hpp"

namespace rulegen {

/// Fills in what the record says about the course of the search. Fitted quality counts sizes up to `size_limit`.
void trace_search(const SearchResult& search, const IslandOptions& islands, std::size_t size_limit, RunRecord& record);

}  // namespace rulegen
