#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rulegen/apply/apply.hpp"
#include "rulegen/reader/stream.hpp"
#include "rulegen/rules/rule_file.hpp"

namespace rulegen {

/// The file with one member: its only one, or of a front the largest within `premises`.
RuleFile one_rule_base(RuleFile file, std::optional<std::size_t> premises, const std::string& path);
RuleFile read_one_rule_base(const std::string& path, std::optional<std::size_t> premises, const InMemory& held = {});

/// Of `data.file`, unless the rows are held.
TableStream stream_of(const DataOptions& data, const InMemory& held, std::vector<WantedColumn> wanted,
                      const Layout& training);

std::vector<WantedColumn> wanted_by(const RuleFile& file);

void say_stream_notes(const TableStream& stream);

}  // namespace rulegen
