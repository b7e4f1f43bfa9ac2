#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "feed.hpp"
#include "graph.hpp"
#include "output_kind.hpp"
#include "program.hpp"

namespace rulegen::importer {

/// A graph, ready to answer.
struct Classifier {
  std::vector<Inlet> inlets;
  /// Its outputs are the probabilities and the class's position, in single precision, then the checks in full.
  Program program;
  std::size_t class_count = 0;
  std::vector<std::optional<std::size_t>> checked_inlets;  ///< For each check, the inlet that it tests if only one.
  std::vector<std::string> class_names;                    ///< Empty when the graph has none.
  bool has_scores = true;
  OutputKind kind = OutputKind::classes;
};

/// Throws InputError that names the node and the cause.
Classifier interpret(Graph& graph, std::size_t budget);

/// `columns` has one for each inlet, or null where it is not read. Throws InputError that names the column.
Answers classify(const Classifier& classifier, std::span<const Column* const> columns, std::size_t rows);

}  // namespace rulegen::importer
