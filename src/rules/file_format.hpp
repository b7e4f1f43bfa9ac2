#pragma once

#include <array>
#include <string>
#include <string_view>

#include "rulegen/rules/rule_file.hpp"

/// What the reader and the writer of rule files agree on.
namespace rulegen::rule_format {

/// A file has the lowest version that can hold it, so that programs which read version 1 keep working.
constexpr int first_version = 1;
/// Adds dates, scores, standalone rules and numbers.
constexpr int second_version = 2;
constexpr int newest_version = second_version;
constexpr std::string_view rules_name = "rulegen-rules";
constexpr std::string_view front_name = "rulegen-front";
/// In the order of `Op`.
constexpr std::array<std::string_view, 6> op_names{"<", ">=", "in", "not_in", "missing", "present"};

/// A figure that is stored as a list, with an item for each rule and then the default.
struct FigureKey {
  std::string_view key;
  std::optional<double> RuleFigures::*figure;
  bool is_share;
  bool required;  ///< The others are left out when no rule has them.
};
constexpr std::array<FigureKey, 6> figure_keys{{{"precision", &RuleFigures::precision, true, true},
                                                {"accuracy", &RuleFigures::accuracy, true, true},
                                                {"precision_alone", &RuleFigures::alone, true, false},
                                                {"lowest", &RuleFigures::lowest, false, false},
                                                {"highest", &RuleFigures::highest, false, false},
                                                {"difference", &RuleFigures::difference, false, false}}};

/// Stored beside a rule base's figures, so that they are not quoted for rules that were edited later.
std::string fingerprint(const RuleBase& base);

}  // namespace rulegen::rule_format
