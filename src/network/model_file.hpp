#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "graph.hpp"

namespace rulegen::importer {

/// What rulegen keeps in a model's metadata. A list that the file lacks is empty.
struct StoredNames {
  std::vector<std::string> classes;
  std::vector<std::string> columns;
  std::vector<std::string> missing;
  std::vector<std::string> verbatim;
  std::string decimal;
};

struct ModelFile {
  std::string bytes;  ///< With all the weights inside.
  Graph graph;
  StoredNames names;
};

/// `folder` is where weights outside the file may be. Throws InputError.
ModelFile read_model(std::string_view bytes, const std::optional<std::filesystem::path>& folder);

/// The bytes of a ModelFile, with these names in its metadata.
std::string with_names(const std::string& bytes, const StoredNames& names);

}  // namespace rulegen::importer
