#pragma once

#include <optional>
#include <vector>

namespace rulegen {

struct ScoredRow {
  double probability = 0;
  double weight = 1;
  bool labelled = false;  ///< Whether it carries the label that the probability is of.
};

/// A round cut-off that flags about as many rows as carry the label; none when all rows have the same probability.
///
/// Where that would cut through a group of rows whose risk is all the same, the model's noise would choose among them,
/// and the rules would describe that noise. The cut-off then takes the whole group.
std::optional<double> cut_off_for(std::vector<ScoredRow> rows);

}  // namespace rulegen
