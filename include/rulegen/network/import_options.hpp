#pragma once

#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"

namespace rulegen {

/// What a network predicts. `automatic` leaves that to its graph and the table's labels.
enum class NetworkOutput { automatic, classes, number };

/// The `network.` settings for a network that exists already.
struct ImportOptions {
  std::string file;
  std::vector<std::string> classes;
  NetworkOutput output = NetworkOutput::automatic;

  void declare(SettingTable& table);
};

}  // namespace rulegen
