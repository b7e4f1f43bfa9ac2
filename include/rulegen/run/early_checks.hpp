#pragma once

#include "rulegen/pipeline/stages.hpp"

namespace rulegen {

/// The decision as far as the classes alone settle it. Throws the InputError that would otherwise follow the training.
Decision foreseen_decision(const Inputs& inputs, const Settings& settings);

/// Throws InputError for all that the inputs already show to stand in the way of a search.
void check_before_training(const Inputs& inputs, const Settings& settings);

}  // namespace rulegen
