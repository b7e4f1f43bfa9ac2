#pragma once

#include <optional>
#include <vector>

#include "builder.hpp"

namespace rulegen::importer {

/// The part of a program that computes one cell from one variable and nothing else, such as a column's scaling or the
/// way from a class's position to its name. Calling it shows what that part does, however the exporter spelled it.
class UnaryFunction {
 public:
  /// Nothing when `to` needs more than `from`, or a layer, or very many steps.
  static std::optional<UnaryFunction> between(Builder& builder, Cell from, Cell to);

  /// Rounds after each step as the program does.
  double operator()(double argument) const;
  std::size_t size() const { return steps_.size(); }

 private:
  std::vector<Step> steps_;  ///< Variable 0 is the argument, and each step's result is the next one.
  Precision argument_precision_ = Precision::full;
};

/// Whether a step works on single numbers, and so can be part of a UnaryFunction.
bool is_elementwise(const Step& step);

}  // namespace rulegen::importer
