#pragma once

#include <optional>
#include <vector>

#include "bounds.hpp"

namespace rulegen::importer {

/// A label output, traced back to the choice that it spells: an ArgMax, a comparison or a rounded score. Whatever lies
/// between the two (casts, look-ups, an added 1, a Where) comes down to one label for each outcome of that choice.
struct Label {
  Cell choice;                 ///< A whole number.
  double first_outcome = 0;    ///< Its least value.
  std::vector<double> values;  ///< The label for each outcome, from that one on.
};

/// Nothing when `cell` does not follow from one choice among a bounded number of outcomes.
std::optional<Label> trace_label(Builder& builder, const Bounds& bounds, Cell cell);

/// 1 when `to` is a function of `from` alone that is larger at the top of its range than at the bottom, -1 when it is
/// smaller there, and otherwise 0.
int direction(Builder& builder, const Bounds& bounds, Cell from, Cell to);

/// 1 when `choice` rises with `score`, as both follow from one variable; -1 when it falls; 0 when that is not known.
int joint_direction(Builder& builder, const Bounds& bounds, Cell choice, Cell score);

}  // namespace rulegen::importer
