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
  std::string text =
      numbers ? "epoch,loss,validation_loss\n" : "epoch,loss,accuracy,validation_loss,validation_accuracy\n";
  const auto cells = [&](double loss, double accuracy) {
    return numbers ? fmt::format("{:.6g}", loss) : fmt::format("{:.6g},{:.6g}", loss, accuracy);
  };
  const char* blanks = numbers ? "" : ",";
  std::size_t number = 0;
  for (const Epoch& epoch : epochs) {
    text += fmt::format("{},{},{}\n", ++number, cells(epoch.loss, epoch.accuracy),
                        validated ? cells(epoch.validation_loss, epoch.validation_accuracy) : blanks);
  }
  return text;
}

}  // namespace rulegen
