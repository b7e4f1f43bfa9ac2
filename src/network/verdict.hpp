#pragma once

#include <string>
#include <vector>

#include "operators.hpp"

namespace rulegen::importer {

struct GraphOutput {
  std::string name;
  Tensor tensor;
};

/// A graph's outputs, read as a classifier's.
struct Verdict {
  std::vector<Cell> probabilities;
  Cell position;                         ///< Of the class, among the probabilities.
  std::vector<std::string> class_names;  ///< Empty when the graph has none.
};

/// Throws InputError when the outputs are not those of one classifier.
Verdict read_verdict(Context& context, const std::vector<GraphOutput>& outputs);

}  // namespace rulegen::importer
