#pragma once

#include <map>
#include <span>
#include <vector>

#include "builder.hpp"

namespace rulegen::importer {

/// The columns that `outputs` only ever match against listed numbers, as a one-hot encoder or an embedding does, with
/// those numbers in rising order. Such a column is a category: a number between two of its codes means nothing.
std::map<std::size_t, std::vector<double>> coded_columns(Builder& builder, std::span<const Cell> outputs);

}  // namespace rulegen::importer
