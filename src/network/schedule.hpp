#pragma once

#include <vector>

#include "builder.hpp"
#include "program.hpp"

namespace rulegen::importer {

/// The program that computes `outputs`, which are variables, and nothing else. Biases and ReLUs become part of their
/// layers, and a buffer is used again as soon as its variable has been read for the last time.
Program schedule(const Builder& builder, std::vector<Cell> outputs);

}  // namespace rulegen::importer
