#pragma once

#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"

namespace rulegen {

/// What rulegen keeps in an ONNX file's `metadata_props`. A list that the file lacks is empty.
struct NetworkMetadata {
  std::vector<std::string> classes;
  std::vector<std::string> columns;
  Layout spellings;     ///< Only what says how cells are spelt is stored, and not the columns or classes.
  bool number = false;  ///< Whether the network predicts a number.
  std::string pick;     ///< As `network.pick`.
  std::vector<std::size_t> never_blank;  ///< The inputs, from 0, that had no missing cell in training.
};

/// The bytes of a valid ONNX file, with this metadata and the version of its format.
std::string with_metadata(const std::string& bytes, const NetworkMetadata& metadata);

}  // namespace rulegen
