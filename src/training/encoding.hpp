#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"
#include "rulegen/training/training_options.hpp"

namespace rulegen::training {

/// A scaled number is `u = (value - centre) / spread`, times `gain`. Past 1 the size of `u` grows as its logarithm, so
/// that an outlier can neither swamp the other values nor lose its order among them.
struct NumberInput {
  static constexpr float farthest = 1e6;  ///< A larger `u` counts as this.

  const Column* column = nullptr;
  double centre = 0;  ///< For attributes, the cut.
  double spread = 1;
  float gain = 1;

  float scaled(double value) const;
};

/// One input for each value, of which a row has at most one on.
struct CategoryInputs {
  static constexpr std::int32_t none = -1;

  const Column* column = nullptr;
  std::size_t first = 0;               ///< The position of the first of them among the network's inputs.
  std::vector<std::string> values;     ///< The empty one stands for a missing cell.
  std::vector<std::int32_t> value_of;  ///< For each code plus one, a position in `values` or `none`.
};

/// How a table's columns become the network's inputs: first the numbers, then the missing flags, then the categories.
/// It is learnt once from the training rows; Examples applies it for training, and the export writes the same into the
/// graph. It points into the table that it was made from.
struct Encoding {
  /// `by_name` orders each kind of input by its column's name, so that the order of the table makes no difference.
  Encoding(const Table& table, NetworkInputs inputs, bool by_name);

  /// The input for a cell of `number`. It is NaN for a missing cell that has a flag.
  float input(const NumberInput& number, double value) const;
  /// The inputs before the categories.
  std::size_t dense() const { return numbers.size() + flagged.size(); }
  /// A category's input when the row does not have it. When it has, the input is 1.
  float off() const { return mode == NetworkInputs::attributes ? -1 : 0; }
  /// The positions of all inputs, in the order of the table's columns and with the flags last.
  std::vector<std::size_t> table_order() const;

  NetworkInputs mode;
  std::vector<const Column*> columns;  ///< All that are used, in the table's order.
  std::vector<NumberInput> numbers;
  std::vector<std::size_t> flagged;  ///< The positions in `numbers` that have a flag for missing cells.
  std::vector<CategoryInputs> categories;
  std::size_t size = 0;
};

}  // namespace rulegen::training
