#pragma once

#include <vector>

#include "located_row.hpp"
#include "rule_states.hpp"
#include "rulegen/data/dataset.hpp"

namespace rulegen::reasons {

/// Reads the rows of one table as states. Several threads may use it at once.
class RowLocator {
 public:
  /// `columns` starts with those of the variables. Throws InputError as `deciding_rules` does.
  RowLocator(const RuleStates& rules, const std::vector<WantedColumn>& columns, const Table& table);

  void locate(std::size_t row, LocatedRow& located) const;
  /// The table's column for one of `columns`; null if it is optional and absent.
  const Column* column(std::size_t position) const { return columns_[position]; }

 private:
  const RuleStates& rules_;
  std::vector<const Column*> columns_;
  std::vector<std::vector<std::size_t>> state_of_code_;  ///< For each variable of categories, from the missing code up.
  std::vector<std::vector<double>> scores_;              ///< For each variable that is a score, its values.
};

}  // namespace rulegen::reasons
