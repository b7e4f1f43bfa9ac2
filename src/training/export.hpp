#pragma once

#include <span>
#include <string>

#include "encoding.hpp"
#include "outputs.hpp"
#include "rulegen/training/layers.hpp"

namespace rulegen::training {

/// The bytes of an ONNX file that takes the table's own cells. The first layer's inputs are in the encoding's order.
std::string export_onnx(const Encoding& encoding, DenseLayers network, Output output,
                        std::span<const std::string> classes);

}  // namespace rulegen::training
