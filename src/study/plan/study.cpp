#include "rulegen/study/study.hpp"

#include <fmt/format.h>

#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

void merge_islands(Settings& settings) {
  const std::vector<SearchOptions> islands = options_per_island(settings.islands, settings.search);
  settings.search.population = 0;
  for (const SearchOptions& island : islands) settings.search.population += island.population;
  settings.islands.count = 1;
  settings.islands.variants.clear();
}

}  // namespace

StudyRun Study::run(std::size_t number) const {
  const std::size_t cell = number / seeds.size();
  return {number, cell / configurations.size(), cell % configurations.size(), seeds[number % seeds.size()]};
}

Settings Study::settings(std::size_t dataset, std::size_t configuration) const {
  const Configuration& chosen = configurations[configuration];
  Settings changed = datasets[dataset].settings;
  assign(table_of(changed), chosen.changes);
  if (chosen.baseline()) {
    changed.islands.topology = Topology::none;
    changed.islands.edges.clear();
  }
  if (chosen.kind == Configuration::Kind::single_population) merge_islands(changed);
  return changed;
}

SettingTexts setting_texts(Settings settings) {
  SettingTexts texts;
  for (const auto& [key, value] : current_values(table_of(settings))) {
    if (!key.starts_with("run.")) texts.emplace_back(key, joined(value));
  }
  return texts;
}

std::string changes_text(const Study& study, std::size_t dataset, std::size_t configuration) {
  const SettingTexts base = setting_texts(study.datasets[dataset].settings);
  const SettingTexts own = setting_texts(study.settings(dataset, configuration));
  std::vector<std::string> changes;
  for (std::size_t i = 0; i < own.size(); ++i) {
    if (own[i] != base[i]) changes.push_back(fmt::format("{}: {}", own[i].first, own[i].second));
  }
  return changes.empty() ? "the base settings" : joined(changes);
}

}  // namespace rulegen
