#pragma once

#include "columns/infer.hpp"
#include "rulegen/data/dataset.hpp"

namespace rulegen::reading {

/// A column of labels or answers, with a category for each class. Throws InputError.
Column read_classes(RawColumn raw, const ColumnSettings& settings, ColumnReading& reading);

/// Throws InputError unless these are classes, rather than amounts or identifiers. `setting` names the column's role.
void check_classes(const Column& classes, const ColumnSettings& settings, const std::string& source,
                   const char* setting);

/// Whether these distinct numbers, in so many cells, are amounts rather than codes of classes.
bool is_continuous(const std::vector<double>& values, std::size_t cells);

/// How far a column looks like the labels that some answers predict.
struct LabelFit {
  bool same_classes = false;  ///< Most of its cells are classes of the answers.
  bool plausible = false;     ///< It may be taken for the label without asking.
  double kappa = 0;           ///< Cohen's: 0 when they agree as by chance, 1 when always.
};

LabelFit label_fit(const Column& column, const Column& answers);

/// Sets the classes, labels and answers from either column or both; one without rows is absent. Answers that are
/// no label become further classes.
void set_classes(Dataset& data, Column labels, Column answers);

}  // namespace rulegen::reading
