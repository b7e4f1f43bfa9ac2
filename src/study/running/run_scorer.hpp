#pragma once

#include "rulegen/pipeline/stages.hpp"
#include "rulegen/study/record.hpp"

namespace rulegen {

/// Scores finished runs on rows that no search, and no choice of a rule base, has seen: the test rows, and many more
/// made up near them, without which close fronts would tie. The rows are the same for every configuration.
class RunScorer {
 public:
  /// The subject has test rows. `settings` are the dataset's.
  RunScorer(const Subject& subject, const Settings& settings);

  std::size_t queries() const { return queries_.table.rows; }
  Quality quality() const { return quality_; }
  /// Fills in what the record says about the front and the recommended rules.
  void score(const RunResults& results, RunRecord& record) const;

 private:
  std::vector<Score> held_out_scores(const RunResults& results) const;

  const Subject& subject_;
  std::size_t size_limit_;
  Quality quality_;
  JudgedRows queries_;  ///< None when the answers come from a column.
  Table compared_;      ///< The rows on which the rules of different seeds are compared.
};

}  // namespace rulegen
