#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rulegen/reader/stream.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// The file with one member: its only one, or of a front the largest within `premises`.
RuleFile read_one_rule_base(const std::string& path, std::optional<std::size_t> premises);

std::vector<WantedColumn> wanted_by(const RuleFile& file);

void say_stream_notes(const TableStream& stream);

}  // namespace rulegen
