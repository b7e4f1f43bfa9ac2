#pragma once

#include <optional>
#include <span>

#include "rulegen/search/evaluator.hpp"
#include "scores/regression.hpp"

namespace rulegen {

struct FeatureProposal {  // NOLINT(bugprone-exception-escape): as for Gene.
  Feature feature;
  double gain = 0;  ///< By how much the loss would fall, once all the weights are fitted again.
};

/// The best feature that is `base` times a premise on one of `columns`, or, if `base` has no column yet, times such a
/// column's value or its distance beyond a knot. One histogram of the examples judges all those of a column. A feature
/// that the present ones nearly add up to is passed over, since its weight and theirs would nearly cancel.
FeatureProposal propose_feature(Evaluator& evaluator, const Examples& examples, const Curvature& curvature,
                                const Feature& base, std::span<const std::uint32_t> columns);

}  // namespace rulegen
