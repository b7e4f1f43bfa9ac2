#include "stopping.hpp"

namespace rulegen::training {

void StopRules::LastImprovement::follow(double next, double tolerance) {
  ++epochs_since;
  if (next < loss - tolerance) *this = {next, 0};
}

bool StopRules::applies(StopReason reason, const LearningCurve& curve, double largest_move) const {
  const Epoch& last = curve.epochs.back();
  switch (reason) {
    case StopReason::epochs:
      return curve.epochs.size() >= plan_.epochs;
    case StopReason::no_correction:
      return plan_.output == Output::step ? last.loss == 0 : last.accuracy == 1;
    case StopReason::plateau:
      return training_.epochs_since >= plan_.patience;
    case StopReason::stable_weights:
      return largest_move <= plan_.tolerance;
    case StopReason::target_error:
      return last.loss <= plan_.target_error;
    case StopReason::validation:
      return curve.validated && validation_.epochs_since >= plan_.patience;
  }
  return false;
}

std::optional<StopReason> StopRules::reason(const LearningCurve& curve, double largest_move) {
  for (; epochs_seen_ < curve.epochs.size(); ++epochs_seen_) {
    training_.follow(curve.epochs[epochs_seen_].loss, plan_.tolerance);
    validation_.follow(curve.epochs[epochs_seen_].validation_loss, plan_.tolerance);
  }
  for (const StopReason reason : plan_.stop) {
    if (applies(reason, curve, largest_move)) return reason;
  }
  if (applies(StopReason::epochs, curve, largest_move)) return StopReason::epochs;
  return std::nullopt;
}

}  // namespace rulegen::training
