#include "stopping.hpp"

#include <limits>

namespace rulegen::training {
namespace {

/// Whether `loss` has gone `patience` epochs without falling by more than the tolerance.
bool has_stalled(const Recipe& recipe, const std::vector<Epoch>& epochs, double Epoch::*loss) {
  double mark = std::numeric_limits<double>::infinity();
  std::size_t since = 0;
  for (const Epoch& epoch : epochs) {
    ++since;
    if (epoch.*loss < mark - recipe.tolerance) {
      mark = epoch.*loss;
      since = 0;
    }
  }
  return since >= recipe.patience;
}

bool applies(StopReason reason, const Recipe& recipe, const LearningCurve& curve, double largest_move) {
  const Epoch& last = curve.epochs.back();
  switch (reason) {
    case StopReason::epochs:
      return curve.epochs.size() >= recipe.epochs;
    case StopReason::no_correction:
      return recipe.output == Output::step ? last.loss == 0 : last.accuracy == 1;
    case StopReason::plateau:
      return has_stalled(recipe, curve.epochs, &Epoch::loss);
    case StopReason::stable_weights:
      return largest_move <= recipe.tolerance;
    case StopReason::target_error:
      return last.loss <= recipe.target_error;
    case StopReason::validation:
      return curve.validated && has_stalled(recipe, curve.epochs, &Epoch::validation_loss);
  }
  return false;
}

}  // namespace

std::optional<StopReason> reason_to_stop(const Recipe& recipe, const LearningCurve& curve, double largest_move) {
  for (const StopReason reason : recipe.stop) {
    if (applies(reason, recipe, curve, largest_move)) return reason;
  }
  if (applies(StopReason::epochs, recipe, curve, largest_move)) return StopReason::epochs;
  return std::nullopt;
}

}  // namespace rulegen::training
