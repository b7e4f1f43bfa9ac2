#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "output/outputs.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/islands/history_csv.hpp"
#include "rulegen/report/csv.hpp"

namespace rulegen {
namespace {

using Cells = std::vector<std::string>;

Cells& operator+=(Cells& cells, const Cells& more) {
  cells.insert(cells.end(), more.begin(), more.end());
  return cells;
}

/// Empty when not measured or not reached.
std::string number_cell(double value) {
  if (!std::isfinite(value)) return "";
  return value == std::floor(value) || value >= 1e6 ? number_text(value) : fmt::format("{:.8g}", value);
}

/// A column for each setting in which configurations differ, so that the files can be grouped by it.
class SettingColumns {
 public:
  explicit SettingColumns(const Study& study) : study_(study) {
    for (std::size_t dataset = 0; dataset < study.datasets.size(); ++dataset) {
      const SettingTexts first = setting_texts(study.settings(dataset, 0));
      for (std::size_t configuration = 1; configuration < study.configurations.size(); ++configuration) {
        const SettingTexts other = setting_texts(study.settings(dataset, configuration));
        for (std::size_t i = 0; i < first.size(); ++i) {
          if (first[i] != other[i]) keys_.insert(first[i].first);
        }
      }
    }
  }

  Cells head() const { return {keys_.begin(), keys_.end()}; }
  Cells cells(std::size_t dataset, std::size_t configuration) const {
    const SettingTexts texts = setting_texts(study_.settings(dataset, configuration));
    Cells values;
    for (const std::string& key : keys_) {
      values.push_back(std::ranges::find(texts, key, &SettingTexts::value_type::first)->second);
    }
    return values;
  }

 private:
  const Study& study_;
  std::set<std::string> keys_;
};

Cells run_cells(const Study& study, const StudyRun& run) {
  return {study.datasets[run.dataset].name, study.configurations[run.configuration].name, std::to_string(run.seed)};
}

Cells test_cells(const PairTest* pair) {
  if (pair == nullptr) return Cells(5);
  return {number_cell(pair->gap), number_cell(pair->test.a12), number_cell(pair->test.p), number_cell(pair->p_holm),
          pair->shown ? "true" : "false"};
}

std::string summary_line(const Analysis& analysis, std::size_t dataset, const Standing& standing,
                         const PairTest* against_first, const SettingColumns& settings) {
  const Study& study = analysis.study;
  Cells cells = {study.datasets[dataset].name, analysis.name_of(standing.configuration),
                 standing.runs.empty() ? "" : std::to_string(standing.rank), std::to_string(standing.runs.size()),
                 std::to_string(study.seeds.size() - standing.runs.size())};
  cells += test_cells(against_first);
  for (const Measure& measure : all_measures) {
    for (const Measures* figures : {&standing.median, &standing.low, &standing.high}) {
      cells.push_back(number_cell(figures->*measure.field));
    }
  }
  return csv_line(cells += settings.cells(dataset, standing.configuration));
}

}  // namespace

std::string results_csv(const Analysis& analysis) {
  const Study& study = analysis.study;
  const SettingColumns settings(study);
  Cells head = {"dataset", "configuration", "seed", "status"};
  for (const Measure& measure : all_measures) head.emplace_back(measure.name);
  std::string csv = csv_line((head += settings.head()) += {"error"});
  Cells values;
  for (std::size_t number = 0; number < study.run_count(); ++number) {
    const StudyRun run = study.run(number);
    const RunRecord& record = analysis.runs[number];
    if (run.seed == study.seeds[0]) values = settings.cells(run.dataset, run.configuration);
    Cells cells = run_cells(study, run);
    cells.emplace_back(status_text(record.status));
    for (const Measure& measure : all_measures) cells.push_back(number_cell(record.measures.*measure.field));
    csv += csv_line((cells += values) += {record.error});
  }
  return csv;
}

std::string summary_csv(const Analysis& analysis) {
  const SettingColumns settings(analysis.study);
  Cells head = {"dataset", "configuration", "rank", "runs", "unfinished", "gap", "a12", "p", "p_holm", "shown_worse"};
  for (const Measure& measure : all_measures) {
    for (const char* ending : {"", "_low", "_high"}) head.push_back(std::string(measure.name) + ending);
  }
  std::string csv = csv_line(head += settings.head());
  for (std::size_t index = 0; index < analysis.datasets.size(); ++index) {
    const DatasetAnalysis& dataset = analysis.datasets[index];
    for (std::size_t i = 0; i < dataset.ranking.size(); ++i) {
      csv += summary_line(analysis, index, dataset.ranking[i], dataset.against_first(i), settings);
    }
    for (std::size_t i = 0; i < analysis.study.configurations.size(); ++i) {
      const bool ranked = std::ranges::count(dataset.ranking, i, &Standing::configuration) > 0;
      if (!ranked) csv += summary_line(analysis, index, {i}, nullptr, settings);
    }
  }
  return csv;
}

std::string pairs_csv(const Analysis& analysis) {
  std::string csv = "dataset,ahead,behind,gap,a12,p,p_holm,shown\n";
  for (std::size_t index = 0; index < analysis.datasets.size(); ++index) {
    const DatasetAnalysis& dataset = analysis.datasets[index];
    for (const PairTest& pair : dataset.pairs) {
      Cells cells = {analysis.study.datasets[index].name, analysis.name_of(dataset.ranking[pair.ahead].configuration),
                     analysis.name_of(dataset.ranking[pair.behind].configuration)};
      csv += csv_line(cells += test_cells(&pair));
    }
  }
  return csv;
}

std::string ranks_csv(const Analysis& analysis) {
  std::string csv = "configuration,mean_rank,mean_gap,wins,losses,p_holm,friedman_p\n";
  if (!analysis.overall) return csv;
  for (const OverallStanding& standing : analysis.overall->ranking) {
    const bool first = &standing == analysis.overall->ranking.data();
    csv +=
        csv_line(Cells{analysis.name_of(standing.configuration), number_cell(standing.mean_rank),
                       number_cell(standing.mean_gap), std::to_string(standing.wins), std::to_string(standing.losses),
                       first ? "" : number_cell(standing.p_holm), number_cell(analysis.overall->test.p)});
  }
  return csv;
}

std::string islands_csv_header() { return "dataset,configuration,seed,epoch," + history_header(); }

std::string islands_csv_lines(const Study& study, const StudyRun& run, const RunRecord& record) {
  const std::uint64_t interval = study.settings(run.dataset, run.configuration).islands.interval;
  std::string start = csv_line(run_cells(study, run));
  start.back() = ',';
  std::string csv;
  for (const IslandRecord& island : record.epochs) {
    csv += fmt::format("{}{},{}", start, (island.status.counts.generation + interval - 1) / interval,
                       history_line(island));
  }
  return csv;
}

}  // namespace rulegen
