#pragma once

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/options.hpp"

namespace rulegen {

/// Reads `options.file`, and makes of it what `make_dataset` makes of a table in memory. Throws InputError.
Dataset read_dataset(const DataOptions& options, const LabelTest& last_is_label = {}, const Layout& trained = {},
                     const ColumnChooser& choose = {});

/// Reads `options.test`, and makes of it what `make_test_dataset` does. Throws InputError.
Dataset read_test_dataset(const DataOptions& options, const Dataset& training);

}  // namespace rulegen
