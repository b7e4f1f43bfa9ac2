#pragma once

#include "examples.hpp"
#include "rulegen/training/layers.hpp"

namespace rulegen::training {

/// Makes a softmax network ignore the columns that add no more to its likelihood than chance would. With few rows of a
/// class, a network gives every column some weight. That hardly moves its probabilities, but a cut-off then picks among
/// similar rows by those columns, and the rules would name them.
void ignore_idle_columns(DenseLayers& network, const Examples& examples, std::span<const ClassId> labels);

}  // namespace rulegen::training
