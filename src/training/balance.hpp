#pragma once

#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// How much of a table lies outside its main class. A network learns the classes' boundary from those rows, so 50,000
/// rows of which 50 are positive are a small table, and overfit like one. The default values stand for even classes.
struct ClassBalance {
  double minority_share = 0.5;  ///< Of the rows, whatever their weights.
  double minority_weight = 1;   ///< The mean weight of those rows, over the mean weight of all.
};

ClassBalance class_balance(const TrainingData& data);

}  // namespace rulegen::training
