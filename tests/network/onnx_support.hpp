#pragma once

#include <onnx/defs/parser.h>

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "rulegen/network/network.hpp"
#include "support/catch.hpp"

namespace rulegen::test {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

/// A model from ONNX's text syntax: "(inputs) => (outputs) <weights> { nodes }".
inline onnx::ModelProto parsed_model(const std::string& graph, int opset = 18) {
  const std::string text = "<ir_version: 8, opset_import: [\"\" : " + std::to_string(opset) + "]> test " + graph;
  onnx::ModelProto model;
  const auto status = onnx::OnnxParser::Parse(model, text.c_str());
  if (!status.IsOK()) throw std::logic_error(status.ErrorMessage());
  return model;
}

inline Network network_of(const onnx::ModelProto& model) {
  return Network::from_bytes(model.SerializeAsString(), "test.onnx");
}

inline Network network_of(const std::string& graph, int opset = 18) { return network_of(parsed_model(graph, opset)); }

inline Column number_column(const std::string& name, std::vector<double> numbers) {
  return {name, ColumnKind::numeric, std::move(numbers)};
}

/// An empty text is a missing cell.
inline Column text_column(const std::string& name, const std::vector<std::string>& texts) {
  Column column{name, ColumnKind::categorical};
  for (const std::string& text : texts) {
    column.codes.push_back(text.empty() ? Column::missing_code : static_cast<std::int32_t>(column.categories.size()));
    if (!text.empty()) column.categories.push_back(text);
  }
  return column;
}

inline Table table_with(std::vector<Column> columns) {
  const std::size_t rows = columns.front().size();
  return {"test.csv", std::move(columns), rows};
}

inline Table one_row(const std::vector<double>& cells) {
  std::vector<Column> columns;
  columns.reserve(cells.size());
  for (const double cell : cells) columns.push_back(number_column("c" + std::to_string(columns.size()), {cell}));
  return table_with(columns);
}

template <class Number>
void check_near(const std::vector<Number>& actual, const std::vector<double>& expected, double margin = 1e-4) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) CHECK(actual[i] == Approx(expected[i]).margin(margin));
}

}  // namespace rulegen::test
