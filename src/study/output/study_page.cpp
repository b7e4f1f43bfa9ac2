#include <algorithm>
#include <sstream>

#include "embedded/dataset_html.hpp"
#include "embedded/study_css.hpp"
#include "embedded/study_html.hpp"
#include "output/figures.hpp"
#include "output/outputs.hpp"
#include "output/tables.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/core/version.hpp"
#include "rulegen/report/results.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_warnings_on_page = 20;

/// A figure's second line is its interval.
Html cell_markup(const std::string& cell, char alignment) {
  const auto end = alignment == 'r' ? cell.find('\n') : std::string::npos;
  if (end == std::string::npos) return printable(cell);
  return html("{}<br><small>{}</small>", cell.substr(0, end), cell.substr(end + 1));
}

Html table_markup(const TextTable& table) {
  std::vector<std::vector<Html>> rows;
  const std::size_t name_column = table.alignment.find('l');
  for (const std::vector<std::string>& cells : std::span(table.rows).subspan(1)) {
    const std::size_t configuration = table.configurations[rows.size()];
    std::vector<Html>& row = rows.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      // A narrow screen has no room for the head, so each cell carries its title.
      row.push_back(i == name_column   ? keyed_name(configuration, cells[i])
                    : cells[i].empty() ? Html()
                                       : html(R"(<span data-title="{}">{}</span>)", table.rows[0][i],
                                              cell_markup(cells[i], table.alignment[i])));
    }
  }
  return html_table({table.rows[0].begin(), table.rows[0].end()}, rows, table.alignment);
}

Html warnings_markup(const std::vector<std::string>& warnings) {
  Html first;
  Html rest;
  for (std::size_t i = 0; i < warnings.size(); ++i) {
    (i < most_warnings_on_page ? first : rest) += html("<p class=\"warning\">{}</p>\n", printable(warnings[i]));
  }
  return rest.empty() ? first : html("{}<details><summary>More warnings</summary>{}</details>", first, rest);
}

Html verdicts_markup(const Analysis& analysis) {
  Facts verdicts;
  if (analysis.overall) verdicts.emplace_back("All datasets", overall_verdict(analysis, *analysis.overall));
  for (std::size_t i = 0; i < analysis.datasets.size(); ++i) {
    verdicts.emplace_back(analysis.study.datasets[i].name, dataset_verdict(analysis, analysis.datasets[i]));
  }
  return html_facts(verdicts);
}

Html dataset_section(const Analysis& analysis, std::size_t index) {
  const DatasetAnalysis& dataset = analysis.datasets[index];
  if (dataset.ranking.empty()) return {};
  Html legend;
  for (const Standing& standing : dataset.ranking)
    legend += keyed_name(standing.configuration, analysis.name_of(standing.configuration));
  return render_html(embedded::dataset_html,
                     {{"name", printable(analysis.study.datasets[index].name)},
                      {"verdict", printable(dataset_verdict(analysis, dataset))},
                      {"conditions", conditions_text(dataset)},
                      {"ranking", table_markup(ranking_table(analysis, dataset))},
                      {"boxes", box_plots(analysis, dataset)},
                      {"quality", quality_chart(dataset)},
                      {"diversity", diversity_chart(dataset)},
                      {"legend", legend},
                      {"diversity_panels", diversity_panels(analysis, dataset)},
                      {"panels", quality_panels(analysis, dataset)},
                      {"standalone", dataset.conditions.quality == Quality::decided ? "yes" : ""},
                      {"classes", dataset.conditions.quality != Quality::r_squared ? "yes" : ""},
                      {"measures", table_markup(measures_table(analysis, dataset, true))},
                      {"target", quality_text(dataset.target, dataset.conditions.quality)}});
}

Html configurations_markup(const Study& study, std::size_t dataset) {
  Facts changes;
  for (std::size_t i = 0; i < study.configurations.size(); ++i) {
    changes.emplace_back(study.configurations[i].name, changes_text(study, dataset, i));
  }
  return html_facts(changes);
}

/// On paper, the comments would fill pages.
std::string without_comments(const std::string& yaml) {
  std::istringstream lines(yaml);
  std::string kept;
  for (std::string line; std::getline(lines, line);) {
    if (const std::string_view text = trimmed(line); !text.empty() && !text.starts_with('#')) kept += line + '\n';
  }
  return kept;
}

}  // namespace

std::string study_html(const Analysis& analysis) {
  const Study& study = analysis.study;
  Html datasets;
  for (std::size_t i = 0; i < study.datasets.size(); ++i) datasets += dataset_section(analysis, i);
  const auto fullest = static_cast<std::size_t>(
      std::ranges::max_element(analysis.datasets, {}, [](const auto& one) { return one.ranking.size(); }) -
      analysis.datasets.begin());
  const Html overall = analysis.overall ? table_markup(overall_table(analysis, *analysis.overall)) : Html();
  const std::string settings = shareable_yaml(study.datasets[fullest].settings);
  const Html body = render_html(embedded::study_html, {{"style", Html::trusted(std::string(embedded::study_css))},
                                                       {"warnings", warnings_markup(study_warnings(analysis))},
                                                       {"verdicts", verdicts_markup(analysis)},
                                                       {"overall", overall},
                                                       {"datasets", datasets},
                                                       {"example", printable(study.datasets[fullest].name)},
                                                       {"flows", flow_figures(analysis, fullest)},
                                                       {"configurations", configurations_markup(study, fullest)},
                                                       {"settings", settings},
                                                       {"bare_settings", without_comments(settings)}});
  return html_page(
      "Study: " + study.name,
      fmt::format("{} on {}, with {} each. rulegen {}", count_text(study.configurations.size(), "configuration"),
                  count_text(study.datasets.size(), "dataset"), count_text(study.seeds.size(), "seed"), version()),
      body);
}

}  // namespace rulegen
