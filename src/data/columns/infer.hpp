#pragma once

#include "columns/convert.hpp"
#include "rulegen/data/reading/column_settings.hpp"

namespace rulegen::reading {

/// Whether the cells are numbers. Throws InputError when a few words stand among many numbers.
bool holds_numbers(const RawColumn& raw, ColumnReading& reading);

/// Whether NA stands among other two-letter codes, as for Namibia or North America, and no setting says what it is.
bool has_na_among_codes(const RawColumn& raw, const ColumnReading& reading);

/// Whether the column is to be used as dates, rather than be left out for holding them.
bool is_kept_as_dates(const RawColumn& raw, const ColumnSettings& settings, const ColumnReading& reading);

/// A column of a training table, with its kind and `left_out`. Throws InputError.
Column infer_column(RawColumn raw, const ColumnSettings& settings, ColumnReading& reading);

/// The same for a column whose categories a model knows already.
Column model_column(RawColumn raw, const std::vector<std::string>& known, bool long_tailed, ColumnReading& reading);

}  // namespace rulegen::reading
