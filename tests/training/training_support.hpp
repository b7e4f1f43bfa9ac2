#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/thresholds.hpp"
#include "rulegen/network/network.hpp"
#include "rulegen/training/training.hpp"
#include "support/catch.hpp"

namespace rulegen::test::training {

/// `network.` settings, without that prefix.
using Settings = std::map<std::string, SettingValue>;

inline Settings operator+(const Settings& base, Settings changes) {
  changes.insert(base.begin(), base.end());
  return changes;
}

inline TrainingOptions options_with(const Settings& settings) {
  auto options = defaults<TrainingOptions>();
  const SettingTable table = table_of(options);
  for (const auto& [key, value] : settings) table.set("network." + key, value);
  return options;
}

inline TrainingData training_data(const Dataset& data) {
  return {data.features, data.labels, data.classes, data.groups, &data.layout, data.weights, data.label_numbers};
}

inline TrainedNetwork train(const Dataset& data, const Settings& settings = {}, std::uint64_t seed = 1) {
  return train_network(training_data(data), options_with(settings), seed).value();
}

inline Answers imported_answers(const TrainedNetwork& network, const Table& table) {
  return Network::from_bytes(network.onnx, "network.onnx").answer(table);
}

inline double share_right(const TrainedNetwork& network, const Dataset& data) {
  const Answers answers = imported_answers(network, data.features);
  double right = 0;
  for (std::size_t row = 0; row < data.labels.size(); ++row) right += answers.classes[row] == data.labels[row];
  return right / static_cast<double>(data.labels.size());
}

/// Fills a Dataset column by column, from functions of the row number.
struct Made : Dataset {
  explicit Made(std::size_t rows) { features = {"made.csv", {}, rows}; }

  template <class Cell>
  Made& numbers(const std::string& name, Cell cell) {
    Column& column = features.columns.emplace_back(Column{name});
    for (std::size_t row = 0; row < features.rows; ++row) column.numbers.push_back(static_cast<double>(cell(row)));
    return *this;
  }
  template <class Cell>
  Made& categories(const std::string& name, int count, Cell cell) {
    Column& column = features.columns.emplace_back(Column{name, ColumnKind::categorical});
    for (int code = 0; code < count; ++code) column.categories.push_back("v" + std::to_string(code));
    for (std::size_t row = 0; row < features.rows; ++row) column.codes.push_back(static_cast<std::int32_t>(cell(row)));
    return *this;
  }
  template <class Label>
  Made& labelled(int count, Label label) {
    for (int id = 0; id < count; ++id) classes.push_back("class " + std::to_string(id));
    for (std::size_t row = 0; row < features.rows; ++row) labels.push_back(static_cast<ClassId>(label(row)));
    return *this;
  }
  double number(std::size_t column, std::size_t row) const { return features.columns[column].numbers[row]; }
  int code(std::size_t column, std::size_t row) const { return features.columns[column].codes[row]; }
};

/// Numbers and categories in turn, with missing cells in both and a column that is left out.
inline Made mixed_table(std::size_t rows, int classes, std::uint64_t seed = 1) {
  Random random(seed);
  Made data(rows);
  data.categories("colour", 3, [&](std::size_t row) { return row % 7 == 6 ? -1 : static_cast<int>(row % 3); });
  data.numbers("size", [&](std::size_t) { return 2 * random.unit() - 1; });
  data.numbers("id", [](std::size_t row) { return row; }).features.columns.back().left_out = "a row number";
  data.categories("shape", 4, [&](std::size_t row) { return row < 4 ? row : random.below(4); });
  data.numbers("weight", [&](std::size_t) { return random.chance(0.2) ? NAN : std::pow(random.unit(), 6) * 3; });
  return data.labelled(classes,
                       [&](std::size_t row) { return (data.code(3, row) + (data.number(1, row) > 0)) % classes; });
}

/// The same columns, with a label of `origin` and a few `unit`s.
inline Made mixed_amounts(std::size_t rows, std::uint64_t seed = 1, double origin = 0, double unit = 1) {
  Made data = mixed_table(rows, 2, seed);
  data.classes.clear();
  data.labels.clear();
  for (std::size_t row = 0; row < rows; ++row)
    data.label_numbers.push_back(origin + unit * (data.code(3, row) + 3 * std::abs(data.number(1, row))));
  return data;
}

/// A row's inputs by the definitions of `raw` and `attributes`.
inline std::vector<float> plain_inputs(const Table& table, std::size_t row, bool attributes) {
  const float off = attributes ? -1 : 0;
  std::vector<float> inputs;
  for (const Column& column : table.columns) {
    if (!column.left_out.empty()) continue;
    for (const std::string& category : column.categories) inputs.push_back(column.text(row) == category ? 1 : off);
    if (!column.numeric()) continue;
    const double value = column.numbers[row];
    if (attributes) inputs.push_back(value >= mean_cut(column) ? 1 : off);
    if (!attributes) inputs.push_back(column.missing(row) ? 0 : static_cast<float>(value));
  }
  return inputs;
}

inline double logistic(double sum) { return 1 / (1 + std::exp(-sum)); }

/// All weights in double, layer after layer with the biases last.
inline std::vector<double> flat_weights(const DenseLayers& network) {
  std::vector<double> all;
  for (const DenseLayer& layer : network.layers) {
    all.insert(all.end(), layer.weights.begin(), layer.weights.end());
    all.insert(all.end(), layer.biases.begin(), layer.biases.end());
  }
  return all;
}

inline double largest_gap(const std::vector<double>& expected, const DenseLayers& network) {
  const std::vector<double> found = flat_weights(network);
  REQUIRE(found.size() == expected.size());
  double gap = 0;
  for (std::size_t i = 0; i < found.size(); ++i) gap = std::max(gap, std::abs(found[i] - expected[i]));
  return gap;
}

/// The last layer's sums, by plain loops, for a network of this shape with other weights.
inline std::vector<double> naive_sums(const DenseLayers& shape, const std::vector<double>& weights,
                                      const std::vector<float>& inputs) {
  std::vector<double> values(inputs.begin(), inputs.end());
  const double* weight = weights.data();
  for (const DenseLayer& layer : shape.layers) {
    std::vector<double> sums(layer.units());
    values.push_back(1);
    for (const double value : values) {
      for (double& sum : sums) sum += value * *weight++;
    }
    values = sums;
    if (&layer == &shape.layers.back()) break;
    for (double& value : values) {
      if (shape.activation == Activation::relu) value = std::max(value, 0.0);
      if (shape.activation == Activation::tanh) value = std::tanh(value);
      if (shape.activation == Activation::logistic) value = logistic(value);
    }
  }
  return values;
}

}  // namespace rulegen::test::training
