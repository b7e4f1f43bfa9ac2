#include "plan/entries.hpp"

#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

constexpr std::size_t most_configurations = 500;

/// The values of one key of the grid.
using GridAxis = std::vector<Assignment>;

StudyEntry read_entry(const std::filesystem::path& file, const YAML::Node& map, StudyEntry entry) {
  for (Assignment& setting : yaml_assignments(file, map)) {
    if (setting.key.starts_with("set.")) setting.key = setting.key.substr(setting.key.find('.') + 1);
    if (setting.key == "name") {
      entry.name = joined(setting.value);
    } else if (setting.key != "set" || setting.form != Assignment::Form::blank) {
      entry.settings.push_back(std::move(setting));
    }
  }
  return entry;
}

GridAxis read_axis(const std::filesystem::path& file, const std::string& key, const YAML::Node& values) {
  if (!values.IsSequence()) return {yaml_assignment(file, key, values)};
  GridAxis axis;
  for (const YAML::Node& value : values) axis.push_back(yaml_assignment(file, key, value));
  return axis;
}

void read_axes(const std::filesystem::path& file, const YAML::Node& map, const std::string& section,
               std::vector<GridAxis>& axes) {
  if (!map.IsMap()) throw InputError("{}: grid: expected lines of 'key: [value, value]'", yaml_place(file, map));
  for (const auto& entry : map) {
    const std::string key = section + lower_case(entry.first.Scalar());
    const std::string place = yaml_place(file, entry.first);
    if (entry.second.IsMap() && section.empty()) {
      read_axes(file, entry.second, key + ".", axes);
      continue;
    }
    if (!entry.second.IsScalar() && entry.second.size() == 0) throw InputError("{}: {} has no values", place, key);
    if (std::ranges::any_of(axes, [&](const GridAxis& axis) { return axis[0].key == key; })) {
      throw InputError("{}: '{}' is given twice", place, key);
    }
    axes.push_back(read_axis(file, key, entry.second));
  }
}

std::vector<Configuration> crossed(const std::vector<Configuration>& configurations, const GridAxis& axis) {
  if (configurations.size() * axis.size() > most_configurations) {
    throw InputError("{}: the grid has more than {} configurations", axis[0].place, most_configurations);
  }
  std::vector<Configuration> all;
  for (const Configuration& configuration : configurations) {
    for (const Assignment& value : axis) {
      Configuration& next = all.emplace_back(configuration);
      next.name += fmt::format("{}{}={}", next.name.empty() ? "" : " ", value.key.substr(value.key.find('.') + 1),
                               value.form == Assignment::Form::blank ? "default" : joined(value.value, ","));
      next.changes.push_back(value);
      next.place = value.place;
    }
  }
  return all;
}

std::vector<Configuration> named_configurations(const std::filesystem::path& file, const YAML::Node& list) {
  std::vector<Configuration> named;
  for (StudyEntry& entry : read_entries(file, list, most_configurations)) {
    if (entry.name.empty()) throw InputError("{}: this configuration needs a name", entry.place);
    if (std::ranges::count(named, entry.name, &Configuration::name) > 0) {
      throw InputError("{}: two configurations are named '{}'", entry.place, entry.name);
    }
    named.push_back({entry.name, entry.place, std::move(entry.settings)});
  }
  return named;
}

/// A grid may repeat a value, to show what noise alone looks like.
void number_namesakes(std::vector<Configuration>& configurations) {
  std::map<std::string, int> seen;
  for (Configuration& configuration : configurations) {
    const std::string name = configuration.name;
    for (int copy = 2; seen[configuration.name]++ > 0; ++copy) configuration.name = fmt::format("{} ({})", name, copy);
  }
}

}  // namespace

std::vector<StudyEntry> read_entries(const std::filesystem::path& file, const YAML::Node& node, std::size_t most) {
  const std::string place = yaml_place(file, node);
  if (node.size() == 0) throw InputError("{}: expected a list, such as '- {{name: ..., key: value}}'", place);
  if (node.size() > most) throw InputError("{}: the list has more than {} items", place, most);
  std::vector<StudyEntry> entries;
  for (const auto& item : node) {
    entries.push_back(node.IsMap() ? read_entry(file, item.second, {item.first.Scalar(), yaml_place(file, item.first)})
                                   : read_entry(file, item, {"", yaml_place(file, item)}));
  }
  return entries;
}

std::vector<Configuration> read_configurations(const std::filesystem::path& file, const YAML::Node& study,
                                               bool baselines) {
  std::vector<Configuration> all = {{"", file.string()}};
  if (const YAML::Node list = study["configurations"]) all = named_configurations(file, list);
  std::vector<GridAxis> axes;
  if (const YAML::Node grid = study["grid"]; grid && !grid.IsNull()) read_axes(file, grid, "", axes);
  for (const GridAxis& axis : axes) all = crossed(all, axis);
  if (all[0].name.empty()) all[0].name = "base";
  if (baselines) {
    all.push_back({"baseline: isolated", file.string(), {}, Configuration::Kind::isolated});
    all.push_back({"baseline: one population", file.string(), {}, Configuration::Kind::single_population});
  }
  number_namesakes(all);
  return all;
}

}  // namespace rulegen
