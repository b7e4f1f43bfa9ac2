#include "output_kind.hpp"

#include "rulegen/core/error.hpp"

namespace rulegen::importer {

OutputKind with_setting(OutputKind shown, NetworkOutput setting) {
  if (setting == NetworkOutput::automatic) return shown;
  return setting == NetworkOutput::classes ? OutputKind::classes : OutputKind::number;
}

void require_classes(OutputKind kind) {
  switch (kind) {
    case OutputKind::classes:
      return;
    case OutputKind::number:
      throw InputError(
          "it predicts a number, and rulegen explains only classes. If its output is a class score, set "
          "network.output=classes");
    case OutputKind::logit_or_number:
      throw InputError(
          "its one output could be a class score or a predicted number, and no label shows it to be a class score. If "
          "it is one, set network.output=classes; rulegen does not explain numbers");
    case OutputKind::classes_or_multi_label:
      throw InputError(
          "each of its outputs has a sigmoid of its own, as in a multi-label network, where a row may have several "
          "classes. Export one output to explain it or, if the largest is the row's class, set network.output=classes");
  }
}

void refuse_multi_label(const std::string& output, std::size_t labels) {
  throw InputError(
      "it is a multi-label or multi-output model: its output '{}' has {} labels for each row, and rules explain one. "
      "Export a model for one of them",
      output, labels);
}

}  // namespace rulegen::importer
