#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "graph.hpp"
#include "rulegen/network/metadata.hpp"

namespace rulegen::importer {

struct ModelFile {
  std::string bytes;  ///< With all the weights inside.
  Graph graph;
  NetworkMetadata metadata;
  bool has_version = false;  ///< Whether rulegen wrote it.
};

/// `folder` is where weights outside the file may be. Throws InputError.
ModelFile read_model(std::string_view bytes, const std::optional<std::filesystem::path>& folder);

}  // namespace rulegen::importer
