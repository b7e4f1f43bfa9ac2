#include "rulegen/data/dataset.hpp"

#include "gather.hpp"

namespace rulegen {

Dataset Dataset::select(std::span<const RowIndex> rows) const {
  return {.features = features.select(rows),
          .classes = classes,
          .labels = gathered(labels, rows),
          .answers = gathered(answers, rows),
          .groups = gathered(groups, rows),
          .layout = layout,
          .notes = notes,
          .checksum = checksum,
          .unclassed_rows = unclassed_rows,
          .unseen_classes = unseen_classes,
          .weights = gathered(weights, rows),
          .scores = gathered(scores, rows),
          .group_columns = group_columns,
          .label_numbers = gathered(label_numbers, rows)};
}

}  // namespace rulegen
