#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

enum class Activation { relu, tanh, logistic };

struct DenseLayer {
  std::vector<float> weights;  ///< For each input in turn, its weight in every unit.
  std::vector<float> biases;   ///< One for each unit.

  std::size_t units() const { return biases.size(); }
  std::size_t inputs() const { return weights.size() / biases.size(); }

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& weights& biases;
  }
};

/// A trained network without its scaling and encoding: plain numbers that any rank can hold.
struct DenseLayers {
  std::vector<DenseLayer> layers;
  Activation activation = Activation::relu;  ///< Of every layer but the last.

  /// The class for one value per input of the first layer: the last layer's unit with the largest sum or, when it has
  /// one unit only, class 1 for a sum above 0. Several threads may call this at once.
  ClassId classify(std::span<const float> inputs) const;

  template <class Archive>
  void serialize(Archive& archive, unsigned /*version*/) {
    archive& layers& activation;
  }
};

}  // namespace rulegen
