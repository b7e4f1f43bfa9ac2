#pragma once

#include <cstdint>
#include <vector>

#include "chart.hpp"
#include "lower_bound.hpp"
#include "rulegen/core/random.hpp"

namespace rulegen {

/// A local search for light covers. It swaps columns while staying lighter than the best cover, and rows that stay
/// uncovered count for more and more. It finds the covers of symmetric functions, where branching has nothing to go by.
class CoverWalk {
 public:
  /// Starts from a greedy cover.
  explicit CoverWalk(const PrimeChart& chart);

  /// The chart's own and the columns now held. A cover at the start.
  ColumnSet held() const;
  /// Improves `best` until `bound` rules out a lighter cover or the budget ends. A later call goes on from there.
  void improve(ColumnSet& best, const LowerBound& bound, Budget& budget);

 private:
  struct RowState {
    std::uint32_t coverers = 0;
    std::uint32_t coverers_xor = 0;  ///< The coverer itself, when there is one.
    std::uint32_t place = 0;         ///< In `uncovered_`.
    std::int64_t urgency = 1;
  };
  struct ColumnState {
    std::int64_t stake = 0;  ///< The urgency of the rows that adding it would cover, or dropping it uncover.
    std::uint64_t moved_at = 0;
  };

  void add(std::uint32_t column);
  void drop(std::uint32_t column);
  std::uint32_t best_to_add(std::uint32_t row);
  std::uint32_t best_to_drop();
  void add_to_stakes(std::uint32_t row, std::int64_t amount);
  double stake_per_weight(std::uint32_t column) const;

  const PrimeChart& chart_;
  std::vector<RowState> rows_;
  std::vector<ColumnState> columns_;
  ChartLine held_;
  ChartLine uncovered_;
  std::int64_t weight_;
  std::uint64_t clock_ = 2;
  std::uint64_t steps_ = 0;  ///< Taken, and not yet charged.
  Random random_;
};

}  // namespace rulegen
