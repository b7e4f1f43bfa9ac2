#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace rulegen {

struct PlaCube {
  std::string inputs;  ///< For each input, 0, 1 or -.
  std::size_t line = 0;
};

/// A one-output PLA in the Berkeley format.
struct PlaFile {
  std::size_t inputs = 0;
  std::vector<std::string> input_names;  ///< Empty when the file gives none.
  std::string output_name;
  std::vector<PlaCube> on;
  std::vector<PlaCube> dont_care;
  std::vector<PlaCube> off;
  bool lists_off = false;  ///< `.type fr` or `fdr`: a point that no cube lists is a don't-care.
};

/// Throws InputError that names `source` and the line.
PlaFile read_pla(std::string_view text, std::string_view source);

/// The header and the `on` cubes.
std::string pla_text(const PlaFile& file);

}  // namespace rulegen
