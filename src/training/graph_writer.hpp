#pragma once

#include <onnx/onnx_pb.h>

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen::training {

/// Builds an ONNX model node by node. Values are known by their names, which it keeps clear of the columns' names.
class GraphWriter {
 public:
  using Shape = std::vector<std::int64_t>;
  using Attributes = std::vector<onnx::AttributeProto>;

  /// Each column becomes an input of shape [N, 1], named as the column.
  explicit GraphWriter(std::span<const Column* const> columns);

  /// For float, double, std::int64_t and std::string.
  template <class Cell>
  std::string constant(const std::vector<Cell>& cells, const Shape& shape);
  template <class Cell>
  std::string constant(const std::vector<Cell>& cells) {
    return constant(cells, {std::ssize(cells)});
  }
  std::string scalar(float value) { return constant(std::vector{value}, {}); }

  std::string node(const std::string& type, const std::vector<std::string>& inputs, const Attributes& attributes = {});
  /// For each text of `input`, the value at its place in `keys`, or else `otherwise`.
  std::string looked_up(const std::string& input, const std::vector<std::string>& keys,
                        const std::vector<std::int64_t>& values, std::int64_t otherwise);
  static onnx::AttributeProto whole(const std::string& name, std::int64_t value);

  /// The file's bytes, with the two values as its outputs.
  std::string finish(const std::string& label, const std::string& probabilities, std::span<const std::string> classes);
  /// The same with one output, a double for each row.
  std::string finish(const std::string& number);

 private:
  std::string unused_name(std::string name) const;
  std::string next_name(const std::string& kind);
  void add_output(const std::string& value, const std::string& name, int type, const Shape& row_shape);

  onnx::ModelProto model_;
  onnx::GraphProto& graph_;
  std::set<std::string> column_names_;
  std::size_t names_made_ = 0;
};

}  // namespace rulegen::training
