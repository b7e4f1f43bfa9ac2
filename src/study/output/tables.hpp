#pragma once

#include <string>
#include <vector>

#include "rulegen/study/analysis.hpp"

/// The tables and phrases that the terminal and the report share.
namespace rulegen {

struct TextTable {
  std::string alignment;                       ///< An `l` or an `r` for each column.
  std::vector<std::vector<std::string>> rows;  ///< The head comes first.
  std::vector<std::size_t> configurations;     ///< For each row after the head.
};

/// Front quality, and each configuration against the first.
TextTable ranking_table(const Analysis& analysis, const DatasetAnalysis& dataset);
/// The other measures' medians, each with its interval on a second line if wanted.
TextTable measures_table(const Analysis& analysis, const DatasetAnalysis& dataset, bool intervals);
TextTable overall_table(const Analysis& analysis, const OverallAnalysis& overall);

/// A front quality or fitted quality: "96.412%", or "0.96412" for an R squared.
std::string quality_text(double value, Quality quality);
const char* quality_name(Quality quality);

/// The seeds, the work, the held-out rows and what is measured on them.
std::string conditions_text(const DatasetAnalysis& dataset);

/// Three digits and a prefix: "12.3M".
std::string magnitude_text(double value);

}  // namespace rulegen
