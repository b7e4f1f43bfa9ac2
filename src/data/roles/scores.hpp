#pragma once

#include "columns/infer.hpp"

namespace rulegen::reading {

/// Whether a column of answers holds a model's scores, and not codes of classes: it has fractions between 0 and 1, or
/// more different numbers than classes would have.
bool holds_scores(const RawColumn& raw, const ColumnSettings& settings, const ColumnReading& reading);

/// Whether the column has two values, and the scores are probabilities of one: low and high scores alike come true as
/// often as they say. A label does that, and an input hardly ever.
bool is_predicted_by(const Column& column, const Column& scores);

}  // namespace rulegen::reading
