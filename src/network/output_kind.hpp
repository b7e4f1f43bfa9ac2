#pragma once

#include <cstdint>
#include <string>

#include "rulegen/network/import_options.hpp"

namespace rulegen::importer {

/// What a graph predicts, as far as the graph itself shows.
enum class OutputKind : std::uint8_t {
  classes,
  number,
  logit_or_number,        ///< One score, which may be either.
  logits_or_numbers,      ///< Several bare scores, in a graph that the user asked a number of.
  classes_or_multi_label  ///< A sigmoid for each class, so that a row may have several classes or none.
};

/// How to read a graph's outputs, as `network.output` and `network.pick` say.
struct OutputRequest {
  NetworkOutput output = NetworkOutput::automatic;
  std::string pick;
};

/// Throws InputError that names the cause and the setting that decides it, if the kind is still open.
void require_settled(OutputKind kind);

/// For a graph whose `output` has several labels for each row.
[[noreturn]] void refuse_multi_label(const std::string& output, std::size_t labels);

}  // namespace rulegen::importer
