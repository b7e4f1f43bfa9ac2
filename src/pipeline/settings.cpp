#include "rulegen/pipeline/settings.hpp"

#include <algorithm>
#include <array>

#include "relevance.hpp"
#include "rulegen/config/settings_text.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen {
namespace {

/// Any word of the command line that belongs to no option arrives here, as the name of a settings file.
void refuse_other_than_settings(const std::filesystem::path& file) {
  constexpr std::array<std::string_view, 6> table_endings = {".csv", ".tsv", ".data", ".arff", ".gz", ".xlsx"};
  const std::string ending = lower_case(file.extension().string());
  if (ending == ".yaml" || ending == ".yml") return;
  if (std::error_code unreachable; !std::filesystem::exists(file, unreachable)) {
    throw InputError(
        "'{}' belongs to no option, and is no settings file. Write --set KEY=VALUE without spaces, and put "
        "a name with spaces in quotes",
        file.string());
  }
  if (ending != ".onnx" && std::ranges::count(table_endings, ending) == 0) return;
  throw InputError("{0}: expected a YAML file of settings; give this one as {1} {0}", file.string(),
                   ending == ".onnx" ? "--network" : "--data");
}

template <class Rewrite>
std::string yaml_with_paths(Settings& settings, Rewrite rewrite) {
  const SettingTable table = table_of(settings);
  for (const Setting& setting : table.settings()) {
    if (setting.kind != Setting::Kind::path) continue;
    if (const std::filesystem::path path = setting.get()[0]; !path.empty()) setting.set({rewrite(path).string()});
  }
  return settings_yaml(table);
}

}  // namespace

void Settings::declare(SettingTable& table) {
  StageSettings::declare(table);
  table.path("run.out", out,
             "The folder for the results and the checkpoint, as --out. Empty: rulegen-out in the working folder.");
  table.flag("run.show_genes", show_genes, false,
             "Also print each rule as the paper's gene of 1, 0 and -1. Needs the cuts at the means.");
  job.declare(table);
  declare_relevance(table, *this);
}

std::filesystem::path Settings::out_folder() const { return out.empty() ? "rulegen-out" : out; }

Settings load_settings(const SettingSources& sources) {
  auto settings = defaults<Settings>();
  const SettingTable table = table_of(settings);
  for (const std::string& file : sources.files) {
    refuse_other_than_settings(file);
    assign(table, read_settings_file(file));
  }
  assign(table, sources.options);
  for (const std::string& text : sources.sets) assign(table, std::array{parse_assignment(text)});
  return settings;
}

void check_settings(const Settings& settings) {
  if (settings.data.file.empty()) throw InputError("no table: give --data FILE, or data.file in a settings file");
  check_combination(settings);
  if (settings.show_genes && settings.sample.cuts != CutPlacement::mean) {
    throw InputError("run.show_genes needs sample.cuts: mean, since a gene has one place for each numeric column");
  }
}

std::map<std::string, std::string> ignored_settings(Settings settings) {
  const SettingTable table = table_of(settings);
  std::map<std::string, std::string> sentences;
  for (const Setting& setting : table.settings()) {
    if (const NoEffect* why = setting.why_ignored())
      sentences[setting.key] = setting.key + " has no effect " + why->phrase;
  }
  return sentences;
}

std::string config_yaml(Settings settings) {
  return yaml_with_paths(settings, [](const std::filesystem::path& path) { return std::filesystem::absolute(path); });
}

std::string shareable_yaml(Settings settings) {
  settings.out.clear();
  return yaml_with_paths(settings, [](const std::filesystem::path& path) { return path.filename(); });
}

}  // namespace rulegen
