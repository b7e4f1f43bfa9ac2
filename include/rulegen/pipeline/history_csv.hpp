#pragma once

#include <span>
#include <string>

#include "rulegen/islands/history.hpp"

namespace rulegen {

/// A header, then a line for each record.
std::string history_csv(std::span<const IslandRecord> history);

}  // namespace rulegen
