#pragma once

#include <cstddef>
#include <span>

#include "rulegen/data/table.hpp"

namespace rulegen::training {

/// The last layer's units. Their losses are cross-entropy, half the squared error, and the count of wrong units.
/// That of a number is NumberScale's.
enum class Output { softmax, logistic, step, number };

/// What a row should get, and how much it counts.
struct Target {
  ClassId label = 0;
  float weight = 1;
  float number = 0;  ///< In place of the label.
};

/// Totals over some rows. The loss is weighted.
struct Score {
  double loss = 0;
  std::size_t right = 0;

  void operator+=(const Score& other) {
    loss += other.loss;
    right += other.right;
  }
};

/// The class that one row's sums in the last layer stand for.
ClassId class_of(std::span<const float> sums);

/// Scores the last layer's sums, row after row, and writes the loss's derivative by each of them to `errors`.
/// Step units have no derivative: theirs is the output less the target, which gives the perceptron's error rule.
Score score_outputs(Output output, std::span<const Target> targets, std::span<const float> sums,
                    std::span<float> errors);

}  // namespace rulegen::training
