#pragma once

#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"
#include "rulegen/data/options.hpp"

namespace rulegen {

/// The `network.` settings for a network that exists already.
struct ImportOptions {
  std::string file;
  std::vector<std::string> classes;
  NetworkOutput output = NetworkOutput::automatic;
  std::string pick;  ///< One of several numeric outputs, by name or by position from 1.

  void declare(SettingTable& table);
  /// The options to read the training table with, since `output` also says what its labels are.
  DataOptions applied_to(DataOptions data) const {
    data.output = output;
    return data;
  }
};

}  // namespace rulegen
