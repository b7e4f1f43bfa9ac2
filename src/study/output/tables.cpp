#include "output/tables.hpp"

#include <fmt/format.h>

#include <cmath>

#include "output/outputs.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_warnings_printed = 20;

std::string r_squared_text(double value) { return fmt::format("{:.4f}", value); }
std::string coarse_percent(double share) { return fmt::format("{:.2f}%", 100 * share); }
std::string whole_percent(double share) { return fmt::format("{:.0f}%", 100 * share); }
std::string points_text(double gap) { return fmt::format("{:.3f}", 100 * gap); }
std::string seconds_text(double seconds) { return fmt::format("{:.2f}", seconds); }
std::string p_text(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.3f}", p); }

struct ShownMeasure {
  const char* title;
  double Measures::*field;
  std::string (*text)(double);

  std::string of(const Measures& measures) const {
    const double value = measures.*field;
    return std::isnan(value) ? "-" : std::isinf(value) ? "never" : text(value);
  }
};

std::vector<ShownMeasure> shown_measures(Quality quality) {
  std::vector<ShownMeasure> shown;
  switch (quality) {
    case Quality::fidelity:
      shown = {{"Held-out fidelity", &Measures::held_out_fidelity, coarse_percent}};
      break;
    case Quality::decided:
      shown = {{"Decided", &Measures::held_out_decided, coarse_percent},
               {"Agreement", &Measures::held_out_fidelity, coarse_percent}};
      break;
    case Quality::r_squared:
      shown = {{"Held-out R squared", &Measures::held_out_fidelity, r_squared_text}};
  }
  shown.push_back({"Premises", &Measures::premises, number_text});
  if (quality != Quality::r_squared) shown.push_back({"Same class", &Measures::class_agreement, coarse_percent});
  shown.insert(shown.end(), {{"Same premises", &Measures::premise_agreement, whole_percent},
                             {"Work to target", &Measures::work_to_target, magnitude_text},
                             {"Bytes sent", &Measures::bytes_sent, magnitude_text},
                             {"Seconds", &Measures::seconds, seconds_text}});
  return shown;
}

std::string table_text(TextTable table) {
  for (auto& row : table.rows) {
    for (std::string& cell : row) cell = printable(cell);
  }
  return aligned_text(table.rows, table.alignment);
}

std::string dataset_text(const Analysis& analysis, std::size_t index) {
  const DatasetAnalysis& dataset = analysis.datasets[index];
  const std::string name = printable(analysis.study.datasets[index].name);
  if (dataset.ranking.empty()) return name + ": no run has finished.\n";
  return fmt::format("{}: {}\n\n{}\n{}\n{}\n", name, conditions_text(dataset),
                     table_text(ranking_table(analysis, dataset)), table_text(measures_table(analysis, dataset, false)),
                     printable(dataset_verdict(analysis, dataset)));
}

std::string warnings_text(const std::vector<std::string>& warnings) {
  std::string text;
  for (std::size_t i = 0; i < std::min(warnings.size(), most_warnings_printed); ++i) {
    text += fmt::format("Warning: {}\n", printable(warnings[i]));
  }
  if (warnings.size() <= most_warnings_printed) return text;
  return text + fmt::format("And {} more; results.csv lists every run.\n", warnings.size() - most_warnings_printed);
}

}  // namespace

std::string magnitude_text(double value) {
  for (const auto& [unit, letter] : {std::pair{1e12, 'T'}, {1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}}) {
    if (value >= 0.9995 * unit) return fmt::format("{:.3g}{}", value / unit, letter);
  }
  return fmt::format("{:.0f}", value);
}

std::string quality_text(double value, Quality quality) {
  return quality == Quality::r_squared ? fmt::format("{:.5f}", value) : fmt::format("{:.3f}%", 100 * value);
}

const char* quality_name(Quality quality) {
  return quality == Quality::r_squared ? "R squared" : quality == Quality::decided ? "share decided" : "fidelity";
}

std::string conditions_text(const DatasetAnalysis& dataset) {
  const Conditions& conditions = dataset.conditions;
  const std::string queries =
      conditions.queries == 0 ? "" : fmt::format(" and {} made up near them", count_text(conditions.queries));
  const std::string decision =
      conditions.decision.empty() ? "" : fmt::format(" The decision is {}.", printable(conditions.decision));
  return fmt::format(
      "{}, {} of work a run, judged on {}{}{}.{} Front quality is the held-out {}, averaged over the sizes of rule "
      "base.",
      count_text(dataset.seeds, "seed"), magnitude_text(static_cast<double>(conditions.work)),
      count_text(conditions.test_rows, "test row"), queries, conditions.weighted ? ", by their weights" : "", decision,
      quality_name(conditions.quality));
}

TextTable ranking_table(const Analysis& analysis, const DatasetAnalysis& dataset) {
  const Quality quality = dataset.conditions.quality;
  const auto bare = [quality](double value) {
    const std::string text = quality_text(value, quality);
    return text.substr(0, text.find('%'));
  };
  const char* interval = dataset.seeds >= fewest_for_interval ? "95% interval" : "Range";
  TextTable table{
      "rlrrrrrl",
      {{"Rank", "Configuration", "Front quality", interval, "Gap", "A12", "p (Holm)", "Against the first"}}};
  for (std::size_t i = 0; i < dataset.ranking.size(); ++i) {
    const Standing& standing = dataset.ranking[i];
    const std::string fewer =
        standing.runs.size() < dataset.seeds ? fmt::format(" [{}]", count_text(standing.runs.size(), "run")) : "";
    std::vector<std::string> row = {std::to_string(standing.rank), analysis.name_of(standing.configuration) + fewer,
                                    quality_text(standing.median.front_quality, quality),
                                    bare(standing.low.front_quality) + " to " + bare(standing.high.front_quality)};
    if (const PairTest* pair = dataset.against_first(i)) {
      const char* unshown = dataset.seeds < dataset.seeds_needed ? "too few seeds" : "no difference shown";
      row.insert(row.end(), {bare(pair->gap), fmt::format("{:.2f}", pair->test.a12), p_text(pair->p_holm),
                             pair->shown ? "worse" : unshown});
    }
    row.resize(table.alignment.size());
    table.configurations.push_back(standing.configuration);
    table.rows.push_back(std::move(row));
  }
  return table;
}

TextTable measures_table(const Analysis& analysis, const DatasetAnalysis& dataset, bool intervals) {
  const std::vector<ShownMeasure> shown = shown_measures(dataset.conditions.quality);
  TextTable table{"rl" + std::string(shown.size(), 'r'), {{"Rank", "Configuration"}}};
  for (const ShownMeasure& measure : shown) table.rows[0].emplace_back(measure.title);
  for (const Standing& standing : dataset.ranking) {
    std::vector<std::string> row = {std::to_string(standing.rank), analysis.name_of(standing.configuration)};
    for (const ShownMeasure& measure : shown) {
      std::string low = measure.of(standing.low);
      const std::string high = measure.of(standing.high);
      const bool with_interval = intervals && low != high;
      if (low.ends_with('%')) low.pop_back();
      row.push_back(measure.of(standing.median) + (with_interval ? fmt::format("\n{}–{}", low, high) : ""));
    }
    table.configurations.push_back(standing.configuration);
    table.rows.push_back(std::move(row));
  }
  return table;
}

TextTable overall_table(const Analysis& analysis, const OverallAnalysis& overall) {
  TextTable table{"lrrrrr", {{"Configuration", "Mean rank", "Mean gap", "Wins", "Losses", "p (Holm)"}}};
  for (const OverallStanding& standing : overall.ranking) {
    table.configurations.push_back(standing.configuration);
    table.rows.push_back({analysis.name_of(standing.configuration), fmt::format("{:.2f}", standing.mean_rank),
                          points_text(standing.mean_gap), std::to_string(standing.wins),
                          std::to_string(standing.losses), table.rows.size() == 1 ? "" : p_text(standing.p_holm)});
  }
  return table;
}

std::string study_text(const Analysis& analysis) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < analysis.datasets.size(); ++i) parts.push_back(dataset_text(analysis, i));
  if (analysis.overall) {
    parts.push_back(fmt::format("Across the {} datasets:\n\n{}\n{}\n", analysis.datasets.size(),
                                table_text(overall_table(analysis, *analysis.overall)),
                                printable(overall_verdict(analysis, *analysis.overall))));
  }
  parts.emplace_back(
      "Figures are medians over the seeds. Gap is how far the front quality is behind the first's.\n"
      "A12 is the chance that a run of the first beats one of this.\n");
  if (const auto warnings = study_warnings(analysis); !warnings.empty()) parts.push_back(warnings_text(warnings));
  return joined(parts, "\n");
}

}  // namespace rulegen
