#pragma once

#include "rulegen/pipeline/stages.hpp"

/// Each fills in the facts and curves that the report shows of one stage.
namespace rulegen {

void describe_inputs(RunResults& results, const Subject& subject, const Settings& settings);
void describe_network(RunResults& results, const Subject& subject, const Settings& settings);
void describe_search(RunResults& results, const Sample& fit, const SearchResult& search, const Settings& settings);

}  // namespace rulegen
