#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph.hpp"
#include "input_column.hpp"
#include "output_kind.hpp"
#include "program.hpp"

namespace rulegen::importer {

/// An imported graph: the program that computes its answers, and what is known of its inputs and outputs. It does not
/// change after the import, so copies of a Network and their threads share one.
struct Classifier {
  std::vector<InputColumn> inputs;
  /// Its outputs are the probabilities and the class's position, in single precision, or else the number in double;
  /// then the checks in double. A check is NaN for a row with a category that an encoder refuses.
  Program program;
  std::size_t class_count = 0;                             ///< 0 for a number.
  std::vector<std::optional<std::size_t>> checked_inputs;  ///< For each check, the input that it tests if only one.
  std::vector<std::string> class_names;                    ///< Empty when the graph has none.
  bool has_scores = true;
  OutputKind kind = OutputKind::classes;
};

/// Throws InputError that names the node and the cause.
Classifier interpret(Graph& graph, std::size_t budget, const OutputRequest& request);

/// `columns` has one for each input, or null where it is not read. Throws InputError that names the column.
Answers classify(const Classifier& classifier, std::span<const Column* const> columns, std::size_t rows);

}  // namespace rulegen::importer
