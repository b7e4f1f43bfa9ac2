#include "output_kind.hpp"

#include "rulegen/core/error.hpp"

namespace rulegen::importer {

void require_settled(OutputKind kind) {
  switch (kind) {
    case OutputKind::classes:
    case OutputKind::number:
      return;
    case OutputKind::logit_or_number:
      throw InputError(
          "its one output could be a class score or a predicted number, and no label shows which. Set "
          "network.output=classes or network.output=number");
    case OutputKind::logits_or_numbers:
      throw InputError(
          "its outputs could be class scores or several predicted numbers, and no label shows which. Choose a number "
          "with network.pick, or name the classes with network.classes");
    case OutputKind::classes_or_multi_label:
      throw InputError(
          "each of its outputs has a sigmoid of its own, as in a multi-label network, where a row may have several "
          "classes. Choose one output with network.pick or, if the largest is the row's class, set "
          "network.output=classes");
  }
}

void refuse_multi_label(const std::string& output, std::size_t labels) {
  throw InputError(
      "it is a multi-label or multi-output model: its output '{}' has {} labels for each row, and rules explain one. "
      "Export a model for one of them",
      output, labels);
}

}  // namespace rulegen::importer
