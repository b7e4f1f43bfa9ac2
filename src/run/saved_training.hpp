#pragma once

#include "run_checkpoint.hpp"

namespace rulegen {

/// Trains from where the checkpoint left off, and saves the state at intervals. Empty after a stop, with all saved.
std::optional<TrainedNetwork> train_with_checkpoints(const Inputs& inputs, const Settings& settings,
                                                     RunCheckpoint& checkpoint);

}  // namespace rulegen
