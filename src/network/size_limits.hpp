#pragma once

#include <algorithm>
#include <cstddef>

namespace rulegen::importer {

constexpr std::size_t max_model_bytes = std::size_t{256} << 20;  ///< With the weights beside it.
constexpr std::size_t max_tensor_elements = std::size_t{1} << 26;
constexpr std::size_t max_rank = 8;

/// How many cells and steps the import of a model may make, so that a small file cannot ask for vast work. Real ones
/// need about one unit for each byte of their weights.
constexpr std::size_t import_budget(std::size_t model_bytes) {
  return std::min((std::size_t{1} << 22) + 32 * model_bytes, std::size_t{3} << 26);
}

}  // namespace rulegen::importer
