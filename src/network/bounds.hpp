#pragma once

#include <vector>

#include "builder.hpp"

namespace rulegen::importer {

struct Interval {
  double low = -infinity;
  double high = infinity;

  bool within(double least, double most) const { return low >= least && high <= most; }
};

/// The least and the greatest value that each variable can have on any row, by interval arithmetic on the steps so far.
/// This is how a probability is told from a logit, however the exporter spelled its sigmoid or softmax.
class Bounds {
 public:
  explicit Bounds(const Builder& builder);
  /// Nothing is known of a variable that was made later.
  Interval of(Cell cell) const {
    if (cell.constant()) return {cell.number(), cell.number()};
    return cell.variable() < known_.size() ? known_[cell.variable()] : Interval{};
  }

 private:
  Interval of_op(Op op, const Step& step) const;

  std::vector<Interval> known_;
};

}  // namespace rulegen::importer
