#include "rulegen/reader/read.hpp"

#include "file_source.hpp"
#include "rulegen/data/reading/dataset_builder.hpp"

namespace rulegen {

using namespace reading;

Dataset read_dataset(const DataOptions& options, const LabelTest& last_is_label, const Layout& trained,
                     const ColumnChooser& choose) {
  FileSource file(training_path(options), options, spelt_as(trained));
  return DatasetBuilder(file, options, last_is_label, trained, choose).take_dataset();
}

Dataset read_test_dataset(const DataOptions& options, const Dataset& training) {
  FileSource file(options.test, options, expectation_of(wanted_like(training.features), training.layout));
  return build_test_dataset(file, options, training);
}

}  // namespace rulegen
