#pragma once

#include "rulegen/extraction/stages.hpp"

/// Each fills in the facts and curves that the report shows of one stage.
namespace rulegen {

void describe_inputs(RunResults& results, const Subject& subject, const StageSettings& settings);
/// What the plots of numbers and of scores need.
void describe_numbers(RunResults& results, const Subject& subject);
void describe_network(RunResults& results, const Subject& subject);
void describe_search(RunResults& results, const Sample& fit, const SearchResult& search, const StageSettings& settings);

}  // namespace rulegen
