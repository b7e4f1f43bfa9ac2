#include "export.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "graph_writer.hpp"
#include "kernels.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/rare_values.hpp"

namespace rulegen::training {
namespace {

std::string as_float(GraphWriter& graph, const std::string& value) {
  return graph.node("Cast", {value}, {GraphWriter::whole("to", onnx::TensorProto::FLOAT)});
}

std::string side_by_side(GraphWriter& graph, const std::vector<std::string>& values) {
  return graph.node("Concat", values, {GraphWriter::whole("axis", 1)});
}

/// One field of every number, as a row.
template <class Cell>
std::string row_of(GraphWriter& graph, const Encoding& encoding, Cell NumberInput::*field) {
  std::vector<Cell> cells;
  for (const NumberInput& number : encoding.numbers) cells.push_back(number.*field);
  return graph.constant(cells);
}

std::vector<std::string> spellings_of_missing(const Layout& layout, const Column& column) {
  std::vector<std::string> spellings = layout.missing;
  if (const auto own = layout.missing_in.find(column.name); own != layout.missing_in.end()) {
    spellings.insert(spellings.end(), own->second.begin(), own->second.end());
  }
  return spellings;
}

std::vector<double> codes_of_missing(const Layout& layout, const Column& column) {
  std::vector<double> codes;
  for (std::string spelling : spellings_of_missing(layout, column)) {
    if (layout.decimal == ",") std::ranges::replace(spelling, ',', '.');
    if (const auto code = parse_number(trimmed(spelling))) codes.push_back(*code);
  }
  return codes;
}

/// `cells`, which are the numbers side by side, with NaN for each code that stands for a missing cell.
std::string without_codes(GraphWriter& graph, const Encoding& encoding, const Layout& layout, std::string cells) {
  std::vector<std::vector<double>> rows;  // Each column's first code, then each one's second. No cell equals NaN.
  for (std::size_t column = 0; column < encoding.numbers.size(); ++column) {
    const std::vector<double> codes = codes_of_missing(layout, *encoding.numbers[column].column);
    while (rows.size() < codes.size()) rows.emplace_back(encoding.numbers.size(), NAN);
    for (std::size_t i = 0; i < codes.size(); ++i) rows[i][column] = codes[i];
  }
  for (const std::vector<double>& row : rows) {
    const std::string coded = graph.node("Equal", {cells, graph.constant(row)});
    cells = graph.node("Where", {coded, graph.constant(std::vector<double>{NAN}), cells});
  }
  return cells;
}

/// As NumberInput::scaled, then the flags. Cells stay double until they are centred, or close values would merge.
std::string scaled_numbers(GraphWriter& graph, const Encoding& encoding, const std::string& cells) {
  const std::string centred = graph.node("Sub", {cells, row_of(graph, encoding, &NumberInput::centre)});
  const std::string ratio =
      as_float(graph, graph.node("Div", {centred, row_of(graph, encoding, &NumberInput::spread)}));
  const std::string missing = graph.node("IsNaN", {ratio});
  const std::string u = graph.node("Where", {missing, graph.scalar(0), ratio});

  const std::string one = graph.scalar(1);
  const std::string beyond = graph.node("Clip", {graph.node("Abs", {u}), one, graph.scalar(NumberInput::farthest)});
  const std::string growth = graph.node("Add", {graph.node("Log", {beyond}), one});
  const std::string compressed = graph.node("Mul", {graph.node("Clip", {u, graph.scalar(-1), one}), growth});
  std::string numbers = graph.node("Mul", {compressed, row_of(graph, encoding, &NumberInput::gain)});
  if (encoding.flagged.empty()) return numbers;

  const std::string flagged =
      graph.constant(std::vector<std::int64_t>(encoding.flagged.begin(), encoding.flagged.end()));
  const std::string flags = graph.node("Gather", {as_float(graph, missing), flagged}, {GraphWriter::whole("axis", 1)});
  return side_by_side(graph, {numbers, flags});
}

std::string dense_input_values(GraphWriter& graph, const Encoding& encoding, const Layout& layout) {
  std::vector<std::string> names;
  for (const NumberInput& number : encoding.numbers) names.push_back(number.column->name);
  const std::string cells = without_codes(graph, encoding, layout, side_by_side(graph, names));
  if (encoding.mode == NetworkInputs::scaled) return scaled_numbers(graph, encoding, cells);
  if (encoding.mode == NetworkInputs::attributes) {
    const std::string holds = graph.node("GreaterOrEqual", {cells, row_of(graph, encoding, &NumberInput::centre)});
    return graph.node("Where", {holds, graph.scalar(1), graph.scalar(-1)});
  }
  const std::string numbers = as_float(graph, cells);
  return graph.node("Where", {graph.node("IsNaN", {numbers}), graph.scalar(0), numbers});
}

std::string weighted_sums(GraphWriter& graph, const std::string& inputs, const DenseLayer& layer) {
  const GraphWriter::Shape shape{static_cast<std::int64_t>(layer.inputs()), std::ssize(layer.biases)};
  return graph.node("Gemm", {inputs, graph.constant(layer.weights, shape), graph.constant(layer.biases)});
}

/// The position of a row's text among the column's values. Any other text is a rare value, or else has no input
/// and gets their count.
std::string value_position(GraphWriter& graph, const CategoryInputs& inputs, const Layout& layout) {
  std::vector<std::string> keys = inputs.values;
  std::vector<std::int64_t> positions(keys.size());
  std::iota(positions.begin(), positions.end(), 0);
  // Where training had no missing cell, one turns on no input, just like any text that is not listed.
  if (keys[0].empty()) {
    for (const std::string& spelling : spellings_of_missing(layout, *inputs.column)) {
      if (std::ranges::count(keys, spelling) == 0) keys.push_back(spelling);
    }
  }
  positions.resize(keys.size(), 0);
  const auto of_others = std::ranges::find(inputs.values, rare_category) - inputs.values.begin();
  return graph.looked_up(inputs.column->name, keys, positions, of_others);
}

/// What a row's category adds to the first layer's sums. Looking that up spares the one-hot matrix.
std::string category_sums(GraphWriter& graph, const CategoryInputs& inputs, const Layout& layout,
                          const DenseLayer& layer, float off) {
  const std::span weights =
      std::span(layer.weights).subspan(inputs.first * layer.units(), inputs.values.size() * layer.units());
  std::vector<float> table(weights.size() + layer.units());  // The last row is for any other text.
  add_scaled(weights, 1 - off, table.data());
  const std::string rows = graph.constant(table, {std::ssize(inputs.values) + 1, std::ssize(layer.biases)});
  const std::string positions = value_position(graph, inputs, layout);
  return graph.node("Gather", {rows, graph.node("Reshape", {positions, graph.constant<std::int64_t>({-1})})});
}

std::string first_sums(GraphWriter& graph, const Encoding& encoding, const Layout& layout, const DenseLayer& layer) {
  DenseLayer dense{{layer.weights.data(), layer.weights.data() + encoding.dense() * layer.units()}, layer.biases};
  for (std::size_t input = encoding.dense(); input < encoding.size; ++input)
    add_scaled({&layer.weights[input * layer.units()], layer.units()}, encoding.off(), dense.biases.data());

  std::string sums = dense.weights.empty() ? graph.constant(dense.biases)
                                           : weighted_sums(graph, dense_input_values(graph, encoding, layout), dense);
  for (const CategoryInputs& inputs : encoding.categories) {
    if (!inputs.values.empty())
      sums = graph.node("Add", {category_sums(graph, inputs, layout, layer, encoding.off()), sums});
  }
  return sums;
}

/// Puts a unit that always sums to 0 before a lone one. Then the larger sum is the class, and softmax is the sigmoid.
DenseLayer with_zero_unit(const DenseLayer& lone) {
  DenseLayer pair{{}, {0, lone.biases[0]}};
  for (const float weight : lone.weights) pair.weights.insert(pair.weights.end(), {0, weight});
  return pair;
}

std::string class_probabilities(GraphWriter& graph, Output output, const std::string& sums, std::size_t classes) {
  if (output == Output::softmax) return graph.node("Softmax", {sums});
  if (output == Output::logistic) {
    // Each unit's share of all their outputs, through logarithms because all of them may be near 0.
    return graph.node("Softmax", {graph.node("Neg", {graph.node("Softplus", {graph.node("Neg", {sums})})})});
  }
  std::vector<std::int64_t> all(classes);
  std::iota(all.begin(), all.end(), 0);
  const std::string winner = graph.node("ArgMax", {sums}, {GraphWriter::whole("axis", 1)});
  return as_float(graph, graph.node("Equal", {winner, graph.constant(all)}));
}

/// In double precision, or a small spread around a large mean would be lost.
std::string in_own_units(GraphWriter& graph, const NumberScale& scale, const std::string& sum) {
  const auto constant = [&](double value) { return graph.constant(std::vector{value}); };
  const std::string exact = graph.node("Cast", {sum}, {GraphWriter::whole("to", onnx::TensorProto::DOUBLE)});
  const std::string step = graph.node("Mul", {exact, constant(scale.spread)});
  if (!scale.skewed) return graph.node("Add", {step, constant(scale.mean)});
  const std::string ratio = graph.node("Exp", {graph.node("Min", {step, constant(scale.largest_exponent)})});
  return graph.node("Mul", {ratio, constant(scale.mean)});
}

}  // namespace

std::string export_onnx(const Encoding& encoding, DenseLayers network, Output output, const NumberScale& scale,
                        std::span<const std::string> classes, const Layout& layout) {
  if (output != Output::number && network.layers.back().units() == 1) {
    network.layers.back() = with_zero_unit(network.layers.back());
    if (output == Output::logistic) output = Output::softmax;
  }
  GraphWriter graph(encoding.columns);
  std::string sums = first_sums(graph, encoding, layout, network.layers[0]);
  const char* activation = std::array{"Relu", "Tanh", "Sigmoid"}[static_cast<std::size_t>(network.activation)];
  for (const DenseLayer& layer : std::span(network.layers).subspan(1))
    sums = weighted_sums(graph, graph.node(activation, {sums}), layer);
  if (output == Output::number) return graph.finish(in_own_units(graph, scale, sums));

  const std::string winner =
      graph.node("ArgMax", {sums}, {GraphWriter::whole("axis", 1), GraphWriter::whole("keepdims", 0)});
  const std::string label = graph.node("Gather", {graph.constant(std::vector(classes.begin(), classes.end())), winner});
  return graph.finish(label, class_probabilities(graph, output, sums, classes.size()), classes);
}

}  // namespace rulegen::training
