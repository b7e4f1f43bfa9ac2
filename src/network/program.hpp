#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "cell.hpp"
#include "forest.hpp"
#include "number_map.hpp"

// A graph is interpreted once, for a single row whose cells are variables. Shapes are then all known, so reshaping,
// slicing and joining only rearrange cells, and work on constants is done on the spot. What remains is a program of
// arithmetic steps, and each step later runs on a block of rows at once, in vector instructions.
namespace rulegen::importer {

/// Comparisons give 0 or 1. Every other operation passes a NaN on.
enum class Op : std::uint8_t {
  // clang-format off
  is_nan, absolute, floor, truncate, round, sqrt, exp, log, sin, cos, tanh, erf, sigmoid,
  add, subtract, multiply, divide, remainder, power, minimum, maximum, equal, greater, greater_equal,
  select
  // clang-format on
};

constexpr std::size_t operand_count(Op op) { return op < Op::add ? 1 : op < Op::select ? 2 : 3; }

/// Of any number of operands. Softmax has a result for each; the others give the position of the first or the last
/// of the largest.
enum class LineOp : std::uint8_t { softmax, arg_max, last_arg_max };

constexpr std::size_t result_count(LineOp op, std::size_t operands) { return op == LineOp::softmax ? operands : 1; }

enum class Precision : std::uint8_t { single, full };

constexpr double rounded(double number, Precision precision) {
  return precision == Precision::single ? static_cast<float>(number) : number;
}

struct Load {
  std::size_t column;
};

/// From the other precision.
struct Convert {};

/// One column of a one-hot encoding: `on` where the operand, in full precision, equals `key`.
struct Indicator {
  double key;
  double off;
  double on;
};

using Lookup = std::shared_ptr<const NumberMap>;

/// A wider layer takes several steps, so that each input is used up while it is in the cache.
constexpr std::size_t inputs_per_step = 64;

/// A layer: max(floor, start + bias + weighted inputs). The start is nothing, an earlier step's sums, or the sum of one
/// row of each table. The operands are those sums or the tables' row numbers in full precision, then the inputs.
template <class Real>
struct Dense {
  static constexpr std::size_t panel_units = 4;
  static constexpr std::size_t table_padding = 8;
  static constexpr std::size_t table_width(std::size_t units) {
    return (units + table_padding - 1) / table_padding * table_padding;
  }

  std::vector<Real> weights;  ///< Panel after panel; within one, input after input.
  std::vector<Real> biases;
  std::vector<Real> floors;
  std::vector<std::vector<Real>> tables;
  bool continues = false;  ///< Whether it starts from earlier sums.
};

template <class Real>
using DenseLayer = std::shared_ptr<Dense<Real>>;

template <class Real>
using ForestStep = std::shared_ptr<const Forest<Real>>;

using Action = std::variant<Op, LineOp, Load, Convert, Indicator, Lookup, DenseLayer<float>, DenseLayer<double>,
                            ForestStep<float>, ForestStep<double>>;

struct Step {
  Action action;
  Precision precision;  ///< Of the results, and of the operands unless the action says otherwise.
  std::vector<Cell> operands;
  std::vector<Variable> results;
};

/// Steps in running order. Their variables are numbered by the buffer that holds them, in each precision from 0.
struct Program {
  std::vector<Step> steps;
  std::vector<Cell> outputs;
  std::size_t single_buffers = 0;
  std::size_t full_buffers = 0;
};

}  // namespace rulegen::importer
