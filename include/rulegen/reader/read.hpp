#pragma once

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/options.hpp"

namespace rulegen {

/// Reads `options.file`. Rows without a label or an answer are left out, with a note. Throws InputError.
///
/// Give `last_is_label` when the model exists already. It is asked only if `data.target` is empty, and the labels may
/// then be of one class. With `data.answers` and no `data.target`, the last other column is the label only if it holds
/// the same classes as the answers.
///
/// Cells are read with the missing spellings and the decimal mark of `trained`. `choose` is shown the features without
/// their cells, and the categorical columns that it wants get the model's categories.
Dataset read_dataset(const DataOptions& options, const LabelTest& last_is_label = {}, const Layout& trained = {},
                     const ColumnChooser& choose = {});

/// Reads `options.test` with the columns and the classes of `training`. Each column has the training categories, then
/// any unseen ones. A left-out column that the file lacks is all missing, and `labels` is empty if it has no label
/// column. Rows of a class that training never saw are left out, with a note. Throws InputError.
Dataset read_test_dataset(const DataOptions& options, const Dataset& training);

}  // namespace rulegen
