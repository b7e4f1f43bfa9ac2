#pragma once

#include <optional>
#include <vector>

#include "bounds.hpp"
#include "prediction.hpp"

namespace rulegen::importer {

/// Whether an output's name has `part` in it, in any letter case.
bool is_named(const GraphOutput& output, std::string_view part);

bool are_probabilities(const Bounds& bounds, const Tensor& scores);

/// The one among some real outputs that holds the class scores. Throws InputError when several could.
GraphOutput choose_scores(const Bounds& bounds, const std::vector<GraphOutput>& outputs);

/// The probabilities that the scores stand for, and the likeliest class. Throws InputError for a shape that is no list.
Prediction from_scores(Builder& build, const Bounds& bounds, const Tensor& scores);

/// What an output predicts in a graph that has neither a label nor class names.
OutputKind kind_of_scores(const Context& context, const Bounds& bounds, const GraphOutput& scores, NetworkOutput asked);

}  // namespace rulegen::importer
