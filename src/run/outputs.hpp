#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "rulegen/core/file_draft.hpp"

namespace rulegen {

namespace output_file {
inline constexpr const char* rules_text = "rules.txt";
inline constexpr const char* rules = "rules.json";
inline constexpr const char* front = "front.json";
inline constexpr const char* metrics = "metrics.json";
inline constexpr const char* history = "history.csv";
inline constexpr const char* report = "report.html";
inline constexpr const char* config = "config.yaml";
inline constexpr const char* network = "network.onnx";
inline constexpr const char* learning_curve = "learning_curve.csv";
/// Takes the place of `config` when that is the user's own file.
inline constexpr const char* resolved_config = "config.resolved.yaml";
/// Those that every finished run has, given a model that has them.
inline constexpr std::array all = {rules_text, rules, front, metrics, history, report, config, network, learning_curve};
}  // namespace output_file

struct OutputFile {
  const char* name;
  std::function<std::string()> contents;
};

/// Makes and writes the drafts at the same time, so that they wait for the disk together.
std::deque<FileDraft> draft_outputs(const std::filesystem::path& folder, std::span<const OutputFile> files);

/// False when either does not exist.
bool same_file(const std::filesystem::path& one, const std::filesystem::path& other);

}  // namespace rulegen
