#include "rulegen/reader/read.hpp"

#include "dataset_checks.hpp"
#include "training_reader.hpp"

namespace rulegen {

using namespace reading;

Dataset read_dataset(const DataOptions& options, const LabelTest& last_is_label, const Layout& trained,
                     const ColumnChooser& choose) {
  Dataset data = TrainingReader(options, last_is_label, trained, choose).take_dataset();
  data.checksum = content_checksum(data);
  return data;
}

}  // namespace rulegen
