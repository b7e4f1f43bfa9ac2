#pragma once

#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "tensor.hpp"

namespace rulegen::importer {

struct Node {
  std::string type;  ///< With its domain in front, unless that is one of ONNX's own.
  std::string name;
  std::vector<std::string> inputs;  ///< An empty name is an optional input that is left out.
  std::vector<std::string> outputs;
  std::map<std::string, Tensor, std::less<>> attributes;
};

struct GraphInput {
  std::string name;
  Type type;
  Shape shape;  ///< 0 where the size is left open.
};

/// An ONNX graph, free of protobuf.
struct Graph {
  std::string producer;
  std::int64_t opset = 0;
  std::vector<GraphInput> inputs;
  std::unordered_map<std::string, Tensor> weights;
  std::vector<Node> nodes;
  std::vector<std::string> outputs;
  StringPool words;
};

}  // namespace rulegen::importer
