#pragma once

#include "columns/convert.hpp"

namespace rulegen::reading {

/// What the settings and the file's own declarations say about a column.
struct ColumnWishes {
  ColumnShape::Declared declared = ColumnShape::Declared::nothing;
  bool first = false;
  bool ignored = false;
  bool group = false;
  bool kept = false;
  bool categorical = false;
  bool verbatim = false;

  bool holds_codes() const { return categorical || verbatim || declared == ColumnShape::Declared::nominal; }
};

/// One for each column. Settings that name no column are skipped.
std::vector<ColumnWishes> column_wishes(const FileShape& shape, const DataOptions& options);

/// Whether the cells are numbers. Throws InputError when a few words stand among many numbers.
bool holds_numbers(const RawColumn& raw, ColumnReading& reading);

/// Whether NA stands among other two-letter codes, as for Namibia or North America, and no setting says what it is.
bool has_na_among_codes(const RawColumn& raw, const ColumnReading& reading);

/// A column of a training table, with its kind and `left_out`. Throws InputError.
Column infer_column(RawColumn raw, const ColumnWishes& wishes, ColumnReading& reading);

/// The same for a column whose categories a model knows already.
Column model_column(RawColumn raw, const std::vector<std::string>& known, ColumnReading& reading);

}  // namespace rulegen::reading
