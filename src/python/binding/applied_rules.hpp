#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "frame.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen::python {

/// Where the predictions for a frame go. One of the two is empty.
struct PredictedRows {
  std::span<RuleIndex> deciding;  ///< For rules that give classes.
  std::span<double> numbers;
};

/// Predicts with the first member of `file`. Returns a warning if answers rested on cells that training never saw, and
/// throws InputError if most did, unless `allow_unseen`.
std::string predict_frame(const RuleFile& file, const Frame& frame, PredictedRows out, bool allow_unseen);

/// The premises of each rule and then of the default, in words.
std::vector<std::string> conditions_of(const RuleFile& file);

/// The lines that define its scores.
std::vector<std::string> score_lines_of(const RuleFile& file);

}  // namespace rulegen::python
