#pragma once

#include <span>
#include <string>

#include "encoding.hpp"
#include "number_scale.hpp"
#include "outputs.hpp"
#include "rulegen/data/dataset.hpp"
#include "rulegen/training/layers.hpp"

namespace rulegen::training {

/// The bytes of an ONNX file that takes the table's own cells, with the spellings of missing that `layout` adds. The
/// first layer's inputs are in the encoding's order.
std::string export_onnx(const Encoding& encoding, DenseLayers network, Output output, const NumberScale& scale,
                        std::span<const std::string> classes, const Layout& layout);

}  // namespace rulegen::training
