#pragma once

#include <span>
#include <string>

#include "rulegen/islands/history.hpp"

namespace rulegen {

/// These two end with a line feed.
std::string history_header();
std::string history_line(const IslandRecord& record);

/// The header, then a line for each record.
std::string history_csv(std::span<const IslandRecord> history);

}  // namespace rulegen
