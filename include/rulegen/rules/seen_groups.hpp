#pragma once

#include "rulegen/rules/seen.hpp"

namespace rulegen {

/// A one-hot group as the one column that it spells. Each dummy may look as in training while together they do not.
struct GroupColumn {
  Column column;
  std::span<const std::string> dummies;
};

/// As the plain `checked_decisions`, but `seen` may name these groups, and a test of a dummy needs its group.
CheckedDecisions checked_decisions(const RuleBase& base, const Table& table, std::span<const SeenCells> seen,
                                   std::span<const GroupColumn> groups);

}  // namespace rulegen
