#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// text, markdown, sql, python, c and json.
const std::vector<std::string>& export_formats();

/// The first member of `file` in one of those formats. Throws InputError for any other name.
std::string exported(const RuleFile& file, std::string_view format);

}  // namespace rulegen
