#pragma once

#include "rulegen/data/dataset.hpp"
#include "rulegen/data/options.hpp"
#include "rulegen/data/table.hpp"

/// Datasets from tables in memory. They are what `read_dataset` and `read_test_dataset` give for the same cells in a
/// file, since the same code settles both. So a categorical column stands for text, which may yet prove to hold
/// numbers, dates or spellings of a missing cell; list it in `data.categorical` or `data.verbatim` to rule that out. A
/// numeric column whose `left_out` is `left_out::dates` holds dates, as days since 1970-01-01.
namespace rulegen {

/// Settles each column's kind and role, the classes and the groups. Rows without a label or an answer, and rows of
/// weight 0, are left out with a note. The settings that name a file or its format are not used. Throws InputError.
///
/// Give `last_is_label` when the model exists already. It is asked only if `data.target` is empty, and the labels may
/// then be of one class. With `data.answers` and no `data.target`, the last other column is the label only if it holds
/// the same classes as the answers, or is what their scores are probabilities of.
///
/// Cells are read with the spellings of `trained`. `choose` is shown the features without their cells, and the
/// categorical columns that it wants get the model's categories.
Dataset make_dataset(Table table, const DataOptions& options, const LabelTest& last_is_label = {},
                     const Layout& trained = {}, const ColumnChooser& choose = {});

/// Test rows with the columns and the classes of `training`. Each column has the training categories, then any unseen
/// ones. A left-out column that the table lacks is all missing, and `labels` is empty if it has no label column. Rows
/// of a class that training never saw are left out, with a note. Throws InputError.
Dataset make_test_dataset(Table table, const DataOptions& options, const Dataset& training);

/// The wanted columns of rows to predict, as a `TableStream` gives those of a file. Throws InputError.
Table make_later_table(Table table, std::vector<WantedColumn> wanted, const Layout& training);

}  // namespace rulegen
