#include <fmt/format.h>

#include "rulegen/training/training.hpp"

namespace rulegen {

std::string LearningCurve::stop_text() const {
  switch (stopped) {
    case StopReason::no_correction:
      return "a pass needed no correction";
    case StopReason::plateau:
      return "the error no longer fell";
    case StopReason::stable_weights:
      return "the weights were stable";
    case StopReason::target_error:
      return "the error reached its target";
    case StopReason::validation:
      return "the error on the validation rows no longer fell";
    case StopReason::epochs:
      break;
  }
  return "the epoch limit was reached";
}

std::string LearningCurve::csv() const {
  std::string text = "epoch,loss,accuracy,validation_loss,validation_accuracy\n";
  std::size_t number = 0;
  for (const Epoch& epoch : epochs) {
    text += fmt::format("{},{:.6g},{:.6g},", ++number, epoch.loss, epoch.accuracy);
    text += validated ? fmt::format("{:.6g},{:.6g}\n", epoch.validation_loss, epoch.validation_accuracy) : ",\n";
  }
  return text;
}

}  // namespace rulegen
