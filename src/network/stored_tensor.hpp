#pragma once

#include <onnx/onnx_pb.h>

#include <filesystem>
#include <optional>

#include "tensor.hpp"

namespace rulegen::importer {

/// Moves weights that lie in files within `folder` into the model. Throws InputError.
void inline_weights(onnx::ModelProto& model, const std::optional<std::filesystem::path>& folder);

/// These throw InputError. An attribute that holds neither numbers nor texts gives nothing.
Tensor decode(const onnx::TensorProto& stored, StringPool& words);
std::optional<Tensor> decode(const onnx::AttributeProto& stored, StringPool& words);

}  // namespace rulegen::importer
