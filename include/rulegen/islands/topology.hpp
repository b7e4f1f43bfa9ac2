#pragma once

#include <cstdint>
#include <vector>

#include "rulegen/islands/options.hpp"

namespace rulegen {

/// For each island, numbered from 0, the islands that it sends to, in rising order. Each gets the same migrants.
using Links = std::vector<std::vector<std::uint32_t>>;

/// Throws InputError when the topology does not fit the count. One island fits all. Only `random_regular` uses `seed`.
Links links_of(const IslandOptions& options, std::uint64_t seed);

}  // namespace rulegen
