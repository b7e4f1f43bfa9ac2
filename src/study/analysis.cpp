#include "rulegen/study/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace rulegen {
namespace {

using FinishedRuns = std::vector<RunRecord*>;

double share_of_equal_classes(const RunRecord& one, const RunRecord& other) {
  if (one.classes.empty()) return unmeasured;
  const std::size_t equal = std::transform_reduce(one.classes.begin(), one.classes.end(), other.classes.begin(),
                                                  std::size_t{0}, std::plus(), std::equal_to());
  return static_cast<double>(equal) / static_cast<double>(one.classes.size());
}

/// Jaccard's index.
double share_of_common_premises(const RunRecord& one, const RunRecord& other) {
  const auto common = static_cast<double>(std::ranges::count_if(
      one.premises, [&](const std::string& premise) { return std::ranges::binary_search(other.premises, premise); }));
  const double all = static_cast<double>(one.premises.size() + other.premises.size()) - common;
  return all == 0 ? 1 : common / all;
}

void measure_agreement(const FinishedRuns& runs) {
  for (RunRecord* run : runs) {
    double others = 0;
    double classes = 0;
    double premises = 0;
    for (const RunRecord* other : runs) {
      // Releases compare on different rows.
      if (other == run || other->conditions.from_first_release != run->conditions.from_first_release) continue;
      ++others;
      classes += share_of_equal_classes(*run, *other);
      premises += share_of_common_premises(*run, *other);
    }
    if (others == 0) continue;
    run->measures.class_agreement = classes / others;
    run->measures.premise_agreement = premises / others;
  }
}

/// The highest fitted quality that more than half the runs of every configuration reach.
double common_target(std::span<const FinishedRuns> configurations) {
  double target = unmeasured;
  for (const FinishedRuns& runs : configurations) {
    std::vector<double> reached;
    for (const RunRecord* run : runs) reached.push_back(run->measures.fitted_quality);
    std::ranges::sort(reached);
    if (!reached.empty()) target = std::fmin(target, reached[(reached.size() - 1) / 2]);
  }
  return target;
}

double work_to_reach(const RunRecord& run, double target) {
  const auto point = std::ranges::find_if(run.trace, [&](const TracePoint& at) { return at.fitted_quality >= target; });
  return point == run.trace.end() ? std::numeric_limits<double>::infinity() : point->work;
}

Standing standing_of(std::size_t configuration, const FinishedRuns& runs, double target) {
  measure_agreement(runs);
  for (RunRecord* run : runs) run->measures.work_to_target = work_to_reach(*run, target);
  Standing standing{.configuration = configuration, .runs = {runs.begin(), runs.end()}};
  for (const Measure& measure : all_measures) {
    const std::vector<double> values = standing.values(measure.field);
    if (values.empty()) continue;
    const Estimate estimate = median_with_interval(values);
    standing.median.*measure.field = estimate.median;
    standing.low.*measure.field = estimate.low;
    standing.high.*measure.field = estimate.high;
  }
  return standing;
}

void rank_standings(std::vector<Standing>& ranking) {
  std::ranges::stable_sort(ranking, std::greater(), [](const Standing& one) { return one.median.front_quality; });
  for (std::size_t i = 0; i < ranking.size(); ++i) {
    const bool tied = i > 0 && ranking[i].median.front_quality == ranking[i - 1].median.front_quality;
    ranking[i].rank = tied ? ranking[i - 1].rank : i + 1;
  }
}

/// The fewest seeds with which a difference could be shown at all: two configurations whose runs do not overlap would
/// then pass Holm's correction.
std::size_t seeds_to_show(std::size_t pairs) {
  for (std::size_t seeds = 1;; ++seeds) {
    std::vector<double> values(2 * seeds);
    std::iota(values.begin(), values.end(), 0);
    const RankTest apart = mann_whitney(std::span(values).first(seeds), std::span(values).last(seeds));
    if (apart.p * static_cast<double>(pairs) <= significance) return seeds;
  }
}

// All pairs count in the correction, since the first was only picked after looking at the results.
void test_pairs(DatasetAnalysis& dataset) {
  const std::vector<Standing>& ranking = dataset.ranking;
  std::vector<double> p_values;
  for (std::size_t ahead = 0; ahead < ranking.size(); ++ahead) {
    for (std::size_t behind = ahead + 1; behind < ranking.size(); ++behind) {
      const RankTest test = mann_whitney(ranking[ahead].values(&Measures::front_quality),
                                         ranking[behind].values(&Measures::front_quality));
      const double gap = ranking[ahead].median.front_quality - ranking[behind].median.front_quality;
      dataset.pairs.push_back({ahead, behind, gap, test});
      p_values.push_back(test.p);
    }
  }
  dataset.seeds_needed = seeds_to_show(p_values.size());
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t i = 0; i < adjusted.size(); ++i) {
    PairTest& pair = dataset.pairs[i];
    pair.p_holm = adjusted[i];
    pair.shown = pair.p_holm <= significance && pair.test.a12 > 0.5 && dataset.seeds >= dataset.seeds_needed;
  }
}

DatasetAnalysis analyse_dataset(const Study& study, std::size_t index, std::span<RunRecord> runs) {
  std::vector<FinishedRuns> finished(study.configurations.size());
  for (std::size_t i = 0; i < finished.size(); ++i) {
    for (RunRecord& run : runs.subspan(study.first_run(index, i), study.seeds.size())) {
      if (run.done()) finished[i].push_back(&run);
    }
  }
  DatasetAnalysis dataset{.target = common_target(finished)};
  for (std::size_t i = 0; i < finished.size(); ++i) {
    if (finished[i].empty()) continue;
    dataset.ranking.push_back(standing_of(i, finished[i], dataset.target));
    dataset.conditions = finished[i][0]->conditions;
    dataset.seeds = std::max(dataset.seeds, finished[i].size());
  }
  rank_standings(dataset.ranking);
  test_pairs(dataset);
  return dataset;
}

const Standing* standing_in(const DatasetAnalysis& dataset, std::size_t configuration) {
  const auto found = std::ranges::find(dataset.ranking, configuration, &Standing::configuration);
  return found == dataset.ranking.end() ? nullptr : &*found;
}

OverallStanding overall_standing(std::span<const DatasetAnalysis> datasets, std::size_t configuration) {
  OverallStanding standing{configuration};
  for (const DatasetAnalysis& dataset : datasets) {
    const double gap =
        dataset.ranking[0].median.front_quality - standing_in(dataset, configuration)->median.front_quality;
    standing.mean_gap += gap / static_cast<double>(datasets.size());
    for (const PairTest& pair : dataset.pairs) {
      if (pair.shown && dataset.ranking[pair.ahead].configuration == configuration) ++standing.wins;
      if (pair.shown && dataset.ranking[pair.behind].configuration == configuration) ++standing.losses;
    }
  }
  return standing;
}

void rank_overall(OverallAnalysis& overall) {
  std::vector<OverallStanding>& ranking = overall.ranking;
  for (std::size_t i = 0; i < ranking.size(); ++i) ranking[i].mean_rank = overall.test.mean_ranks[i];
  std::ranges::stable_sort(ranking, {},
                           [](const OverallStanding& one) { return std::pair(one.mean_rank, one.mean_gap); });
  std::ranges::sort(overall.test.mean_ranks);
  std::vector<double> p_values;
  for (std::size_t ahead = 0; ahead < ranking.size(); ++ahead) {
    for (std::size_t behind = ahead + 1; behind < ranking.size(); ++behind) {
      p_values.push_back(overall.test.pair_p(ahead, behind));
    }
  }
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t i = 1; i < ranking.size(); ++i) ranking[i].p_holm = adjusted[i - 1];
}

std::optional<OverallAnalysis> analyse_overall(const Study& study, std::span<const DatasetAnalysis> datasets) {
  OverallAnalysis overall;
  std::vector<std::vector<double>> medians(datasets.size());
  for (std::size_t i = 0; i < study.configurations.size(); ++i) {
    if (std::ranges::any_of(datasets, [&](const auto& dataset) { return standing_in(dataset, i) == nullptr; }))
      continue;
    overall.ranking.push_back(overall_standing(datasets, i));
    for (std::size_t block = 0; block < datasets.size(); ++block) {
      medians[block].push_back(standing_in(datasets[block], i)->median.front_quality);
    }
  }
  if (datasets.size() < 2 || overall.ranking.size() < 2) return std::nullopt;
  overall.test = friedman(medians);
  rank_overall(overall);
  return overall;
}

}  // namespace

std::vector<double> Standing::values(double Measures::*field) const {
  std::vector<double> found;
  for (const RunRecord* run : runs) {
    if (!std::isnan(run->measures.*field)) found.push_back(run->measures.*field);
  }
  return found;
}

Analysis analyse(const Study& study, std::span<RunRecord> runs) {
  Analysis analysis{study, runs};
  for (std::size_t i = 0; i < study.datasets.size(); ++i) analysis.datasets.push_back(analyse_dataset(study, i, runs));
  analysis.overall = analyse_overall(study, analysis.datasets);
  return analysis;
}

}  // namespace rulegen
