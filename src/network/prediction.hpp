#pragma once

#include <string>
#include <vector>

#include "operators.hpp"
#include "output_kind.hpp"

namespace rulegen::importer {

struct GraphOutput {
  std::string name;
  Tensor tensor;
};

/// A graph's outputs, read as a class or a number. ONNX has no rule for which output means what, so this is worked out
/// from how each is computed. The graph's own label always decides the class, since it may not be the likeliest one.
struct Prediction {
  std::vector<Cell> probabilities;
  Cell position;                         ///< Of the class, among the probabilities.
  std::vector<std::string> class_names;  ///< Empty when the graph has none.
  bool has_scores = true;                ///< If not, the probabilities are only the label's 1 among 0s.
  OutputKind kind = OutputKind::classes;
  Cell number;  ///< When that is the kind. There are then no probabilities.
};

/// Throws InputError when the outputs give no single class or number for a row, or give it in a way that cannot be
/// followed.
Prediction read_prediction(Context& context, std::vector<GraphOutput> outputs, const OutputRequest& request);

}  // namespace rulegen::importer
