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

/// Makes the reading verbatim when NA is one two-letter code among others, as for Namibia or North America.
void notice_na_code(const RawColumn& raw, ColumnReading& reading);

/// A column of a training table, with its kind and `left_out`. Throws InputError.
Column infer_column(RawColumn raw, const ColumnWishes& wishes, ColumnReading& reading);

}  // namespace rulegen::reading
