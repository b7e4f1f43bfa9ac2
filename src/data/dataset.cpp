#include "rulegen/data/dataset.hpp"

namespace rulegen {

Dataset Dataset::select(std::span<const RowIndex> rows) const {
  const auto chosen = [&](const std::vector<std::int32_t>& codes) {
    return Column{"", ColumnKind::categorical, {}, codes}.select(rows).codes;
  };
  return {features.select(rows), classes,       chosen(labels), chosen(answers),
          chosen(groups),        layout,        notes,          checksum,
          unclassed_rows,        unseen_classes};
}

}  // namespace rulegen
