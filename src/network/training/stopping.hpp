#pragma once

#include <optional>

#include "recipe.hpp"
#include "rulegen/network/training.hpp"

namespace rulegen::training {

/// Why to stop after the curve's last epoch, in which no weight moved further than `largest_move`.
std::optional<StopReason> reason_to_stop(const Recipe& recipe, const LearningCurve& curve, double largest_move);

}  // namespace rulegen::training
