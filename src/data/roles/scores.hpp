#pragma once

#include "columns/infer.hpp"

namespace rulegen::reading {

/// What the cells of a column of labels or answers look like. Each kind is more surely an amount than the one before.
enum class NumberKind {
  none,        ///< Words, or numbers that the settings call codes.
  two_values,  ///< At most.
  few_values,  ///< A rating, or the codes of classes.
  amounts      ///< More different numbers than classes would have, or listed in `data.numeric`.
};

struct NumberProfile {
  NumberKind kind = NumberKind::none;
  bool probabilities = false;  ///< All lie from 0 to 1, and some between.
};

NumberProfile number_profile(const RawColumn& raw, const ColumnSettings& settings, const ColumnReading& reading);

/// Whether the column behaves as the label behind these scores does, and an input hardly ever. Either it has two values
/// and the scores are probabilities of one, which come true as often as they say; or they are estimates of its numbers.
bool is_predicted_by(const Column& column, const Column& scores);

}  // namespace rulegen::reading
