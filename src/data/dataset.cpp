#include "rulegen/data/dataset.hpp"

#include "dataset_checks.hpp"
#include "training_reader.hpp"

namespace rulegen {

using namespace reading;

Dataset Dataset::select(std::span<const RowIndex> rows) const {
  const auto chosen = [&](const std::vector<std::int32_t>& codes) {
    return Column{"", ColumnKind::categorical, {}, codes}.select(rows).codes;
  };
  return {features.select(rows), classes,       chosen(labels), chosen(answers),
          chosen(groups),        layout,        notes,          checksum,
          unclassed_rows,        unseen_classes};
}

Dataset read_dataset(const DataOptions& options, const LabelTest& last_is_label, const Layout& trained,
                     const ColumnChooser& choose) {
  Dataset data = TrainingReader(options, last_is_label, trained, choose).take_dataset();
  data.checksum = content_checksum(data);
  return data;
}

}  // namespace rulegen
