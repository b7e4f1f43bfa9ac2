#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include "plan.hpp"
#include "rulegen/training/training.hpp"

namespace rulegen::training {

/// Watches one learning curve as it grows. It may first see the curve at any length.
class StopRules {
 public:
  explicit StopRules(const Plan& plan) : plan_(plan) {}

  /// Why to stop after the curve's last epoch, in which no weight moved further than `largest_move`.
  std::optional<StopReason> reason(const LearningCurve& curve, double largest_move);

 private:
  /// The last epoch in which a loss fell by more than the tolerance.
  struct LastImprovement {
    double loss = std::numeric_limits<double>::infinity();
    std::size_t epochs_since = 0;

    void follow(double next, double tolerance);
  };

  bool applies(StopReason reason, const LearningCurve& curve, double largest_move) const;

  const Plan& plan_;
  std::size_t epochs_seen_ = 0;
  LastImprovement training_;
  LastImprovement validation_;
};

}  // namespace rulegen::training
