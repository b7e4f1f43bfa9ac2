#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "rulegen/logic/budget.hpp"
#include "rulegen/logic/set_cover.hpp"

namespace rulegen {

/// Columns by their positions in the whole problem, with their total weight.
struct ColumnSet {
  ChartLine columns;
  std::int64_t weight = 0;
};

/// What to settle in a chart.
struct Decisions {
  ChartLine taken;    ///< Columns. Their rows leave the chart with them.
  ChartLine banned;   ///< Columns.
  ChartLine implied;  ///< Rows that any cover of the others covers too.

  bool none() const { return taken.empty() && banned.empty() && implied.empty(); }
};

/// The prime implicant chart: what is left of a covering problem after some decisions.
struct PrimeChart {
  std::vector<ChartLine> rows;     ///< The columns that cover each row.
  std::vector<ChartLine> columns;  ///< The rows that each column covers.
  ChartLine origins;               ///< Each column's position in the whole problem.
  std::vector<std::int64_t> weights;
  std::vector<double> multipliers;  ///< For each row. A bound starts from those of the bound before.
  ColumnSet taken;

  static PrimeChart whole(std::vector<ChartLine> rows, std::span<const std::uint32_t> weights);

  /// The steps of one pass over it.
  std::uint64_t size() const;
  bool coverable() const;
  void take(std::uint32_t column, ColumnSet& set) const {
    set.columns.push_back(origins[column]);
    set.weight += weights[column];
  }
  PrimeChart after(const Decisions& decisions, Budget& budget) const;
};

/// Takes the essential columns and removes dominated rows and columns, until none is left or the budget ends. The
/// least weight of a cover stays the same.
PrimeChart reduced(PrimeChart chart, Budget& budget);

}  // namespace rulegen
