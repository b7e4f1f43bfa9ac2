#pragma once

#include <string>
#include <string_view>

#include "rulegen/data/left_out.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen::reading {

/// `no_values`, `constant` or nothing. One value beside missing cells is not constant.
std::string lack_of_variety(const Column& column);

/// Why rules on this column would not hold for new rows; empty when they may. Labels play no part, since some rows are
/// test rows.
std::string screen_column(const Column& column);

/// A value that more rows have than this is taken for a kind of thing, not for a person.
constexpr std::size_t most_rows_of_a_person = 20;

/// The part of `screen_column` that keeps people out of the results: `identifier` for text whose values each belong to
/// a handful of rows or are e-mail addresses, `rare_values` if many such values stand beside common ones, or nothing.
std::string screen_for_people(const Column& column);

/// Whether the name is like id, customerID or "Sample code number".
bool names_an_identifier(std::string_view name);

}  // namespace rulegen::reading
