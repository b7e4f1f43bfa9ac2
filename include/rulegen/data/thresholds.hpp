#pragma once

#include "rulegen/data/table.hpp"

namespace rulegen {

/// With so many significant digits, and the very double that its printed form reads back as.
double rounded(double value, int digits);

/// Those of its shortest spelling: 1 for 0 and for 300.
int significant_digits(double value);

/// The number above `low` and at most `high` that has the fewest significant digits; of several, the nearest to `near`.
double shortest_decimal(double low, double high, double near);

/// The paper's cut of a numeric column: its mean, rounded to three digits or as many more as split the rows the same
/// way. The paper's attributes are `value >= mean_cut` for each numeric column and `value == category` for each
/// category of the others, in the table's order and without the columns left out. A missing cell has none of them.
double mean_cut(const Column& column);

}  // namespace rulegen
