#pragma once

#include <span>
#include <string>
#include <vector>

#include "rulegen/network/network.hpp"

namespace rulegen::importer {

struct Binding {
  /// One for each of the network's; null for one that it does not read and the table lacks.
  std::vector<const Column*> columns;
  std::string how;
};

/// Throws InputError.
Binding bind_columns(std::span<const NetworkColumn> wanted, const Table& table);

/// `class_count` is 0 for a network that predicts a number.
bool last_is_label(std::span<const NetworkColumn> wanted, std::size_t class_count, const Table& table);

}  // namespace rulegen::importer
