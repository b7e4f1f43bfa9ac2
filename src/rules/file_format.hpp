#pragma once

#include <array>
#include <string>
#include <string_view>

#include "rulegen/rules/rule_base.hpp"

/// What the reader and the writer of rule files agree on.
namespace rulegen::rule_format {

/// A file has the lowest version that can hold it, so that programs which read version 1 keep working.
constexpr int first_version = 1;
constexpr int version_with_dates = 2;
constexpr int newest_version = version_with_dates;
constexpr std::string_view rules_name = "rulegen-rules";
constexpr std::string_view front_name = "rulegen-front";
/// In the order of `Op`.
constexpr std::array<std::string_view, 6> op_names{"<", ">=", "in", "not_in", "missing", "present"};

/// Stored beside a rule base's figures, so that they are not quoted for rules that were edited later.
std::string fingerprint(const RuleBase& base);

}  // namespace rulegen::rule_format
