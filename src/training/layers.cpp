#include "rulegen/training/layers.hpp"

#include "kernels.hpp"
#include "outputs.hpp"

namespace rulegen {

ClassId DenseLayers::classify(std::span<const float> inputs) const {
  // The probe fitness calls this for every rule of every generation, so each thread keeps its buffers.
  thread_local std::vector<float> sums;
  thread_local std::vector<float> outputs;
  for (const DenseLayer& layer : layers) {
    sums.resize(layer.units());
    training::multiply(
        {{inputs.data(), 0, 1}, layer.weights.data(), 1, inputs.size(), sums.size(), layer.biases.data()}, sums.data());
    if (&layer == &layers.back()) break;
    training::activate(activation, sums);
    outputs.swap(sums);
    inputs = outputs;
  }
  return training::class_of(sums);
}

}  // namespace rulegen
