#include "running/manifest.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "rulegen/core/error.hpp"
#include "rulegen/core/files.hpp"

namespace rulegen {
namespace {

Settings with_checksums(const StudyDataset& dataset) {
  Settings settings = dataset.settings;
  try {
    for (std::string* file : {&settings.data.file, &settings.data.test, &settings.imported.file}) {
      if (file->empty()) continue;
      *file = fmt::format("a file with checksum {:08x}",
                          checksum(read_file(*file, std::numeric_limits<std::size_t>::max())));
    }
  } catch (const InputError& error) {
    throw InputError("{}: {}", dataset.place, error.what());
  }
  return settings;
}

std::string fact_name(std::string_view dataset, std::string_view key) {
  return fmt::format("on '{}', {}", dataset, key);
}

std::string or_empty(const std::string& text) { return text.empty() ? "empty" : text; }

}  // namespace

Manifest manifest_of(const Study& study) {
  Manifest facts;
  for (std::size_t index = 0; index < study.datasets.size(); ++index) {
    const StudyDataset& dataset = study.datasets[index];
    facts.emplace_back(fmt::format("dataset '{}'", dataset.name), "");
    for (const auto& [key, value] : setting_texts(with_checksums(dataset))) {
      facts.emplace_back(fact_name(dataset.name, key), value);
    }
    for (std::size_t i = 0; i < study.configurations.size(); ++i) {
      facts.emplace_back(fmt::format("on '{}', configuration '{}'", dataset.name, study.configurations[i].name),
                         changes_text(study, index, i));
    }
  }
  for (const std::uint64_t seed : study.seeds) facts.emplace_back(fmt::format("seed {}", seed), "");
  std::ranges::sort(facts);
  return facts;
}

Manifest with_later_keys(Manifest stored, const Study& study) {
  const std::map<std::string, std::string> known(stored.begin(), stored.end());
  const SettingTexts usual = setting_texts(defaults<Settings>());
  for (const StudyDataset& dataset : study.datasets) {
    if (!known.contains(fact_name(dataset.name, "seed"))) continue;
    for (const auto& [key, value] : usual) {
      if (!known.contains(fact_name(dataset.name, key))) stored.emplace_back(fact_name(dataset.name, key), value);
    }
  }
  return stored;
}

std::vector<std::string> manifest_changes(const Manifest& stored, const Manifest& wanted) {
  std::vector<std::string> changes;
  for (const auto& [name, was] : stored) {
    const auto now = std::ranges::lower_bound(wanted, name, {}, &Manifest::value_type::first);
    if (now == wanted.end() || now->first != name) {
      changes.push_back(name + " is gone");
      if (name.starts_with("dataset")) break;  // And with it all its facts.
    } else if (now->second != was) {
      changes.push_back(fmt::format("{} was {} and is now {}", name, or_empty(was), or_empty(now->second)));
    }
  }
  return changes;
}

}  // namespace rulegen
