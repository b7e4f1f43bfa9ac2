#pragma once

#include "rulegen/extraction/stages.hpp"

namespace rulegen {

/// How much the model and the rules rely on each input column, by shuffling it among a sample of the training rows.
/// What it asks of the model is in proportion to `queries`, the number that the search's sample needed. It calls the
/// model only from the calling thread.
std::vector<Reliance> measure_reliance(const Subject& subject, const RuleBase& base, std::size_t queries,
                                       const StageSettings& settings);

}  // namespace rulegen
