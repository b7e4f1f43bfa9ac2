#pragma once

#include <vector>

#include "rulegen/data/stream.hpp"
#include "rulegen/network/network.hpp"

namespace rulegen {

/// Whether the network takes the table's columns by order: it names none, or none that the table has.
bool takes_columns_by_order(const Network& network, const DataOptions& data);

/// Names such a network's inputs from the first chunk of a stream of all columns, and says how.
void bind_by_order(Network& network, Table first_chunk, const TableStream& stream, const DataOptions& data);

/// The inputs that the answers depend on. They must have names.
std::vector<WantedColumn> wanted_by(const Network& network);

}  // namespace rulegen
