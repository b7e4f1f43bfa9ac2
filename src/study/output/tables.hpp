#pragma once

#include <string>
#include <vector>

#include "rulegen/study/analysis.hpp"

/// The tables and phrases that the terminal and the report share.
namespace rulegen {

struct TextTable {
  std::string alignment;                       ///< An `l` or an `r` for each column.
  std::vector<std::vector<std::string>> rows;  ///< The head comes first.
};

/// Front quality, and each configuration against the first.
TextTable ranking_table(const Analysis& analysis, const DatasetAnalysis& dataset);
/// The other measures' medians, each with its interval on a second line if wanted.
TextTable measures_table(const Analysis& analysis, const DatasetAnalysis& dataset, bool intervals);
TextTable overall_table(const Analysis& analysis, const OverallAnalysis& overall);

/// The seeds, the work and the held-out rows, as a sentence.
std::string conditions_text(const DatasetAnalysis& dataset);

/// Three digits and a prefix: "12.3M".
std::string magnitude_text(double value);

}  // namespace rulegen
