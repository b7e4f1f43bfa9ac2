#pragma once

#include <vector>

#include "operators.hpp"

namespace rulegen::importer {

/// A model tests `feature <= limit` for each of `limits`. If the feature comes from one column, by any scaling that
/// keeps or reverses the order, this adds to that column's thresholds the exact cells at which those tests change.
void note_thresholds(Context& context, Cell feature, std::vector<double> limits);

}  // namespace rulegen::importer
