#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "rulegen/core/display.hpp"
#include "rulegen/study/analysis.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_named_in_verdict = 4;
constexpr double most_work_deviation = 0.05;

/// The other configurations, parted by whether the tests show the best one to be better than they are.
struct Rivals {
  std::vector<std::string> beaten;
  std::vector<std::string> level;

  void add(const std::string& name, bool shown) { (shown ? beaten : level).push_back("'" + name + "'"); }
  std::string verdict(const std::string& first) const {
    if (level.empty()) return fmt::format("'{}' is the winner: it is shown to be better than every other.", first);
    if (beaten.empty()) return fmt::format("No winner: '{}' ranks first, but is not shown to beat any other.", first);
    return fmt::format("No single winner: '{}' ranks first and is shown to be better than {}, but not than {}.", first,
                       abridged(beaten, most_named_in_verdict), abridged(level, most_named_in_verdict));
  }
};

/// The chance that all datasets rank the configurations alike by luck: no exact p-value can be lower.
double least_overall_p(const OverallAnalysis& overall) {
  const double orders = std::tgamma(static_cast<double>(overall.ranking.size()) + 1);
  return std::pow(orders, 1 - static_cast<double>(overall.test.blocks));
}

void warn_of_unfinished_runs(const Analysis& analysis, std::size_t dataset, std::size_t configuration,
                             std::vector<std::string>& warnings) {
  const Study& study = analysis.study;
  std::map<std::string, std::vector<std::string>> seeds_by_fate;
  for (std::size_t i = 0; i < study.seeds.size(); ++i) {
    const RunRecord& run = analysis.runs[study.first_run(dataset, configuration) + i];
    if (run.done()) continue;
    const std::string fate = run.status == RunRecord::Status::failed ? "failed: " + run.error : "not run yet";
    seeds_by_fate[fate].push_back(std::to_string(study.seeds[i]));
  }
  for (const auto& [fate, seeds] : seeds_by_fate) {
    warnings.push_back(fmt::format("'{}' on '{}', {} {}: {}.", analysis.name_of(configuration),
                                   study.datasets[dataset].name, seeds.size() == 1 ? "seed" : "seeds",
                                   abridged(seeds, 10), fate));
  }
}

void warn_of_unequal_work(const Analysis& analysis, std::size_t dataset, std::vector<std::string>& warnings) {
  const std::vector<Standing>& ranking = analysis.datasets[dataset].ranking;
  const auto busiest = std::ranges::max_element(ranking, {}, [](const Standing& one) { return one.median.work; });
  for (const Standing& standing : ranking) {
    const double share = standing.median.work / busiest->median.work;
    if (share >= 1 - most_work_deviation) continue;
    const bool coarse = standing.median.generations * most_work_deviation < 1;
    warnings.push_back(fmt::format("'{}' on '{}' did only {:.0f}% of the work of '{}'{}.",
                                   analysis.name_of(standing.configuration), analysis.study.datasets[dataset].name,
                                   100 * share, analysis.name_of(busiest->configuration),
                                   coarse ? ", since few whole generations fit; raise search.work" : ""));
  }
}

void warn_of_mixed_releases(const Analysis& analysis, std::size_t dataset, std::vector<std::string>& warnings) {
  std::size_t earlier = 0;
  std::size_t all = 0;
  for (const Standing& standing : analysis.datasets[dataset].ranking) {
    all += standing.runs.size();
    for (const RunRecord* run : standing.runs) earlier += run->conditions.from_first_release ? 1 : 0;
  }
  if (earlier == 0 || earlier == all) return;
  warnings.push_back(fmt::format(
      "Release 0.1.0 did {} of the {} runs on '{}', with its own search and made-up rows, so a difference may be the "
      "releases'. For a fair comparison, run the study in another folder.",
      earlier, all, analysis.study.datasets[dataset].name));
}

}  // namespace

std::string dataset_verdict(const Analysis& analysis, const DatasetAnalysis& dataset) {
  if (dataset.pairs.empty()) return "Nothing to compare: fewer than two configurations have a finished run.";
  if (dataset.seeds < dataset.seeds_needed) {
    return fmt::format(
        "Too few seeds to tell: with {} and {} configurations, no difference could be shown, however large. That "
        "takes at least {}.",
        count_text(dataset.seeds, "seed"), dataset.ranking.size(), count_text(dataset.seeds_needed, "seed"));
  }
  if (std::ranges::none_of(dataset.pairs, &PairTest::shown)) {
    return "No difference is shown: the order may be chance. More seeds could still show a small one.";
  }
  Rivals rivals;
  for (std::size_t i = 1; i < dataset.ranking.size(); ++i) {
    rivals.add(analysis.name_of(dataset.ranking[i].configuration), dataset.against_first(i)->shown);
  }
  return rivals.verdict(analysis.name_of(dataset.ranking[0].configuration));
}

std::string overall_verdict(const Analysis& analysis, const OverallAnalysis& overall) {
  if (least_overall_p(overall) > significance) {
    return fmt::format("Too few datasets to tell: {} could agree on an order by chance.", overall.test.blocks);
  }
  const std::string test = fmt::format("Friedman's test, p = {:.2g}", overall.test.p);
  if (overall.test.p > significance) return fmt::format("No difference is shown across the datasets ({}).", test);
  Rivals rivals;
  for (const OverallStanding& standing : std::span(overall.ranking).subspan(1)) {
    rivals.add(analysis.name_of(standing.configuration), standing.p_holm <= significance);
  }
  return fmt::format("The ranks differ by more than chance ({}). {}", test,
                     rivals.verdict(analysis.name_of(overall.ranking[0].configuration)));
}

std::vector<std::string> study_warnings(const Analysis& analysis) {
  const Study& study = analysis.study;
  std::vector<std::string> warnings;
  for (std::size_t index = 0; index < study.datasets.size(); ++index) {
    for (std::size_t i = 0; i < study.configurations.size(); ++i) warn_of_unfinished_runs(analysis, index, i, warnings);
    warn_of_unequal_work(analysis, index, warnings);
    warn_of_mixed_releases(analysis, index, warnings);
  }
  return warnings;
}

}  // namespace rulegen
