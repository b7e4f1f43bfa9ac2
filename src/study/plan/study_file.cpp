#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "plan/entries.hpp"
#include "rulegen/core/display.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/reader/read.hpp"

namespace rulegen {
namespace {

constexpr int study_version = 1;
constexpr std::size_t most_datasets = 200;
constexpr std::size_t most_seeds = 1000;
constexpr std::size_t most_runs = 100000;
constexpr std::size_t usual_seeds = 10;

/// The keys of a study file that hold one value.
struct StudyOptions {
  std::string base;
  bool baselines;

  void declare(SettingTable& table) {
    table.path("base", base, "A settings file.");
    table.flag("baselines", baselines, true, "Add isolated islands, and one population of their total size.");
  }
};

StudyOptions read_study_options(const std::filesystem::path& file, const YAML::Node& map) {
  const std::vector<std::string> known = {"base", "baselines", "configurations", "datasets", "grid", "seeds", "set"};
  auto options = defaults<StudyOptions>();
  std::set<std::string> seen;
  for (const auto& entry : map) {
    const std::string key = entry.first.Scalar();
    const std::string place = yaml_place(file, entry.first);
    if (std::ranges::count(known, key) == 0) {
      throw InputError("{}: a study has no key '{}'; did you mean '{}'? Settings go under 'set' or 'grid'", place, key,
                       nearest_word(key, known));
    }
    if (!seen.insert(key).second) throw InputError("{}: '{}' is given twice", place, key);
    if (key.starts_with("base")) assign(table_of(options), std::array{yaml_assignment(file, key, entry.second)});
  }
  return options;
}

std::vector<std::uint64_t> read_seeds(const std::filesystem::path& file, const YAML::Node& node) {
  std::vector<std::uint64_t> seeds;
  try {
    if (!node || !node.IsSequence()) {
      seeds.resize(node ? static_cast<std::size_t>(checked_number(node.Scalar(), {1, most_seeds}, true)) : usual_seeds);
      std::iota(seeds.begin(), seeds.end(), 1);
      return seeds;
    }
    if (node.size() == 0 || node.size() > most_seeds) throw InputError("list 1 to {} of them", most_seeds);
    for (const YAML::Node& item : node) {
      seeds.push_back(static_cast<std::uint64_t>(checked_number(item.Scalar(), {0, 0x1p53 - 1}, true)));
      if (std::ranges::count(seeds, seeds.back()) > 1) throw InputError("{} is given twice", seeds.back());
    }
    return seeds;
  } catch (const InputError& error) {
    throw InputError("{}: seeds: {}", yaml_place(file, node), error.what());
  }
}

Settings common_settings(const std::filesystem::path& file, const YAML::Node& map, const std::string& base) {
  if (!base.empty() && !std::filesystem::exists(base)) {
    throw InputError("{}: base: there is no file {}", yaml_place(file, map["base"]), base);
  }
  Settings settings = base.empty() ? defaults<Settings>() : load_settings({{base}});
  if (const YAML::Node set = map["set"]) assign(table_of(settings), yaml_assignments(file, set));
  return settings;
}

std::string full_key(const Assignment& setting) {
  if (setting.key == "file" || setting.key == "target" || setting.key == "test") return "data." + setting.key;
  if (setting.key == "network") return "network.file";
  if (setting.key == "seed" || setting.key.find('.') != std::string::npos) return setting.key;
  throw InputError("{}: a dataset has no key '{}'; it may have name, file, target, test, network and set",
                   setting.place, setting.key);
}

StudyDataset dataset_of(StudyEntry entry, Settings settings, const std::vector<Assignment>& overrides) {
  for (Assignment& setting : entry.settings) setting.key = full_key(setting);
  assign(table_of(settings), entry.settings);
  assign(table_of(settings), overrides);
  if (settings.data.file.empty()) {
    throw InputError("{}: no table: give 'datasets' a list of {{name: ..., file: ...}}, or use --data", entry.place);
  }
  if (settings.data.test.empty() && settings.data.test_fraction == 0) {
    throw InputError("{}: a study ranks on held-out rows, so it needs data.test or a data.test_fraction", entry.place);
  }
  return {entry.name.empty() ? std::filesystem::path(settings.data.file).stem().string() : entry.name, entry.place,
          std::move(settings)};
}

std::vector<StudyDataset> read_datasets(const std::filesystem::path& file, const YAML::Node& list,
                                        const Settings& common, const std::vector<Assignment>& overrides) {
  if (!list || std::ranges::count(overrides, "data.file", &Assignment::key) > 0) {
    return {dataset_of({"", file.string()}, common, overrides)};
  }
  std::vector<StudyDataset> datasets;
  for (StudyEntry& entry : read_entries(file, list, most_datasets)) {
    const StudyDataset& added = datasets.emplace_back(dataset_of(std::move(entry), common, overrides));
    if (std::ranges::count(datasets, added.name, &StudyDataset::name) > 1) {
      throw InputError("{}: two datasets are named '{}'; give each a name of its own", added.place, added.name);
    }
  }
  return datasets;
}

/// Why configurations may not differ in this key; null when they may.
const char* why_fixed(std::string_view key) {
  if (key == "seed") return "list the searches' seeds under 'seeds'";
  if (key == "search.work" || key == "search.generations") return "all get the same work, so put it under 'set'";
  if (key.starts_with("run.")) return "it changes no result, so put it under 'set'";
  if (key.starts_with("decision.") || key == "rules.standalone" || key == "rules.min_agreement")
    return "their measures would not compare, so give it under 'set', or list the table twice as datasets";
  if (!key.starts_with("data.") && !key.starts_with("network.")) return nullptr;
  return "they share one split and one network, so give it under 'set' or to a dataset";
}

void check_configuration(const Study& study, std::size_t dataset, std::size_t index) {
  const Configuration& configuration = study.configurations[index];
  const Settings settings = study.settings(dataset, index);
  for (const Assignment& change : configuration.changes) {
    if (const char* why = why_fixed(change.key)) {
      throw InputError("{}: configurations cannot differ in {}: {}", change.place, change.key, why);
    }
  }
  try {
    if (std::min(settings.islands.count, study.datasets[dataset].settings.islands.count) == IslandOptions::automatic) {
      throw InputError("islands.count: auto would make the results depend on the machine; give a number");
    }
    check_settings(settings);
  } catch (const InputError& error) {
    throw InputError("{}: '{}' on '{}': {}", configuration.place, configuration.name, study.datasets[dataset].name,
                     error.what());
  }
}

}  // namespace

Study read_study(const std::filesystem::path& file, const std::vector<Assignment>& overrides) {
  const YAML::Node map = load_yaml_map(file, "rulegen-study", study_version);
  const StudyOptions options = read_study_options(file, map);
  Study study{file.filename(),
              read_datasets(file, map["datasets"], common_settings(file, map, options.base), overrides),
              read_configurations(file, map, options.baselines), read_seeds(file, map["seeds"])};
  if (study.run_count() > most_runs) {
    throw InputError("{}: the study has {}, and the limit is {}", file.string(), count_text(study.run_count(), "run"),
                     count_text(most_runs));
  }
  for (std::size_t dataset = 0; dataset < study.datasets.size(); ++dataset) {
    for (std::size_t i = 0; i < study.configurations.size(); ++i) check_configuration(study, dataset, i);
  }
  return study;
}

}  // namespace rulegen
