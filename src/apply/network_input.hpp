#pragma once

#include <string>
#include <vector>

#include "rulegen/network/network.hpp"
#include "rulegen/reader/stream.hpp"

namespace rulegen {

/// Whether the network takes the table's columns by order: it names none, or none that the table has.
bool takes_columns_by_order(const Network& network, const DataOptions& data);

/// A stream of such a network's inputs. Its first `next` names them in `network`, and says how.
TableStream stream_by_order(Network& network, const DataOptions& data);

/// Readies a network, loaded from `path`, to be fed from the same reading of a table as rules with this `training`
/// layout. Returns its inputs, under the rules' names for them.
std::vector<WantedColumn> inputs_beside_rules(Network& network, const std::string& path, const DataOptions& data,
                                              const Layout& training);

}  // namespace rulegen
