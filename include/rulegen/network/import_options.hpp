#pragma once

#include <string>
#include <vector>

#include "rulegen/core/settings.hpp"

namespace rulegen {

/// The `network.` settings for a network that exists already.
struct ImportOptions {
  std::string file;
  std::vector<std::string> classes;

  void declare(SettingTable& table);
};

}  // namespace rulegen
