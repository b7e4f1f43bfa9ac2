#pragma once

#include <string>

#include "columns/convert.hpp"
#include "rulegen/data/options.hpp"

namespace rulegen::reading {

/// Whether nearly all cells spell days of the calendar. Times alone do not.
bool holds_dates(const RawColumn& raw, const ColumnReading& reading);

/// Days since 1970-01-01. If `order` is `detect` and some cells need one, it becomes the order that fits them all;
/// `trained` decides between several that do. Throws InputError for a cell that is no date, or is ambiguous.
Column to_dates(RawColumn raw, DataOptions::DateOrder& order, DataOptions::DateOrder trained, ColumnReading& reading);

/// As `Layout::date_order` spells it, and back.
std::string date_order_name(DataOptions::DateOrder order);
DataOptions::DateOrder date_order_named(const std::string& name);

}  // namespace rulegen::reading
