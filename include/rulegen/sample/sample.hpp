#pragma once

#include <boost/serialization/version.hpp>
#include <cstdint>
#include <string>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

using Bin = std::uint8_t;
/// The most cuts or categories of a column, so that its bins fit a byte.
constexpr std::size_t most_cuts = 254;

/// How one column's cells map to bins. The bins of values come first, then the bin of missing cells.
struct Binning {
  std::string name;
  ColumnKind kind = ColumnKind::numeric;
  std::vector<double> cuts;             ///< When numeric: rising. A value's bin is the count of cuts at or below it.
  std::vector<std::string> categories;  ///< When categorical: a bin each, then one bin for all others.
  bool has_missing = false;             ///< Whether premises may speak of missing cells.
  double typical = 0;  ///< When numeric: a round value near the median, as which a score reads a missing cell.

  bool numeric() const { return kind == ColumnKind::numeric; }
  Bin missing_bin() const { return static_cast<Bin>((numeric() ? cuts.size() : categories.size()) + 1); }
  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& name& kind& cuts& categories& has_missing;
    if (version >= 1) archive& typical;
  }
};

/// Weighted rows with the network's answers, binned: all that the search knows of the data and the network.
struct Sample {
  std::vector<Binning> columns;
  std::vector<std::string> classes;
  std::vector<Bin> bins;  ///< Row after row, one for each column.
  std::vector<ClassId> answers;
  std::vector<std::uint32_t> weights;
  std::size_t real_rows = 0;  ///< The first rows come from the table; the rest are queries.
  /// For scores: row after row, the cell of each numeric column less its `typical` value, or 0 for a missing one.
  std::vector<float> values;
  /// When the model gives a number: each row's, less `typical_number`. All rows then have the one class.
  std::vector<float> numbers;
  double typical_number = 0;

  std::size_t rows() const { return answers.size(); }
  std::size_t values_per_row() const { return values.empty() ? 0 : values.size() / rows(); }
  template <class Archive>
  void serialize(Archive& archive, unsigned version) {
    archive& columns& classes& bins& answers& weights& real_rows;
    if (version >= 1) archive& values& numbers& typical_number;
  }
};

}  // namespace rulegen

BOOST_CLASS_VERSION(rulegen::Binning, 1)
BOOST_CLASS_VERSION(rulegen::Sample, 1)
