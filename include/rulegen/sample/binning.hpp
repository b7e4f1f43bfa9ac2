#pragma once

#include <span>
#include <vector>

#include "rulegen/data/table.hpp"
#include "rulegen/sample/sample.hpp"

namespace rulegen {

/// At most `max_cuts` cuts or categories for a column of the training rows. Cuts are quantiles of `focus`, values from
/// where the classes meet, each moved to the shortest decimal that splits the training rows the same way. Where
/// the model has `thresholds` of its own, its answer changes only there, so the cuts are chosen among those.
Binning learned_binning(const Column& column, std::vector<double> focus, std::size_t max_cuts,
                        std::span<const double> thresholds = {});

/// The paper's attributes, as data/thresholds.hpp defines them. Each has a true negation, which a missing cell has.
Binning mean_binning(const Column& column);

/// Puts the cells of one column into bins.
class Binner {
 public:
  /// `column` has the categories of the columns to come.
  Binner(const Binning& binning, const Column& column);

  /// Writes the bin of each of `rows`, `stride` apart.
  void write(const Column& column, std::span<const RowIndex> rows, Bin* out, std::size_t stride) const;
  Bin bin_of(double value) const;

 private:
  std::vector<double> cuts_;  ///< Filled up to one less than a power of two.
  std::vector<Bin> bin_of_code_;
  Bin missing_;
};

}  // namespace rulegen
