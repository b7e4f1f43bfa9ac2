#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rulegen/study/record.hpp"
#include "rulegen/study/statistics.hpp"
#include "rulegen/study/study.hpp"

namespace rulegen {

/// A difference is shown when its p-value, after Holm's correction over all pairs, is at most this.
inline constexpr double significance = 0.05;

/// Two configurations on one dataset, by the quality of their fronts.
struct PairTest {
  std::size_t ahead = 0;  ///< Positions in the ranking.
  std::size_t behind = 0;
  double gap = 0;  ///< Between the medians.
  RankTest test;
  double p_holm = 1;
  bool shown = false;  ///< Whether the one ahead is shown to be better.
};

/// One configuration on one dataset, over the seeds.
struct Standing {
  std::size_t configuration = 0;
  std::size_t rank = 0;                ///< From 1. Equal medians share one.
  std::vector<const RunRecord*> runs;  ///< Those that are done.
  Measures median;
  Measures low;  ///< The ends of each median's interval.
  Measures high;

  /// One for each run in which it was measured.
  std::vector<double> values(double Measures::*field) const;
};

struct DatasetAnalysis {
  std::vector<Standing> ranking;  ///< The best first. Configurations with no finished run are left out.
  std::vector<PairTest> pairs;    ///< All of them, starting with the first against each other in turn.
  Conditions conditions;
  double target = unmeasured;    ///< The fitted quality that `work_to_target` refers to.
  std::size_t seeds = 0;         ///< The most finished runs of any configuration.
  std::size_t seeds_needed = 0;  ///< With fewer, no difference can be shown.

  /// The test of the first against the one at this position; null for the first itself.
  const PairTest* against_first(std::size_t position) const { return position == 0 ? nullptr : &pairs[position - 1]; }
};

/// One configuration over all datasets.
struct OverallStanding {
  std::size_t configuration = 0;
  double mean_rank = 0;
  double mean_gap = 0;   ///< To each dataset's first.
  std::size_t wins = 0;  ///< The pairs, over all datasets, in which it is shown to be better.
  std::size_t losses = 0;
  double p_holm = 1;  ///< Of its mean rank against the first's.
};

struct OverallAnalysis {
  std::vector<OverallStanding> ranking;  ///< Of the configurations that have a finished run on every dataset.
  FriedmanTest test;
};

/// The rankings and tests of a study, worked out once for the terminal, the CSV files and the report.
struct Analysis {
  const Study& study;
  std::span<const RunRecord> runs;  ///< By number.
  std::vector<DatasetAnalysis> datasets;
  std::optional<OverallAnalysis> overall;  ///< With two or more datasets and configurations.

  const std::string& name_of(std::size_t configuration) const { return study.configurations[configuration].name; }
};

/// Fills in the measures that depend on other runs, then ranks and tests. The result refers to both arguments.
Analysis analyse(const Study& study, std::span<RunRecord> runs);

/// What the tests show, in plain words.
std::string dataset_verdict(const Analysis& analysis, const DatasetAnalysis& dataset);
std::string overall_verdict(const Analysis& analysis, const OverallAnalysis& overall);

/// Failed and missing runs, and configurations whose work was not equal: a sentence each.
std::vector<std::string> study_warnings(const Analysis& analysis);

}  // namespace rulegen
