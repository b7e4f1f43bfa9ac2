#pragma once

#include <string>
#include <string_view>

#include "rulegen/data/table.hpp"

namespace rulegen::reading {

/// The values of `Column::left_out`.
namespace left_out {
constexpr const char* ignored = "in data.ignore";
constexpr const char* group = "the group";
constexpr const char* no_values = "no values";
constexpr const char* constant = "constant";
constexpr const char* row_names = "row names";
constexpr const char* row_numbers = "row numbers";
constexpr const char* identifier = "identifier";
constexpr const char* dates = "dates or times";
constexpr const char* free_text = "free text";
constexpr const char* many_categories = "too many categories";
}  // namespace left_out

/// `no_values`, `constant` or nothing. One value beside missing cells is not constant.
std::string lack_of_variety(const Column& column);

/// Why rules on this column would not hold for new rows; empty when they may. Labels play no part, since some rows are
/// test rows.
std::string screen_column(const Column& column, bool first);

/// As id, customerID and "Sample code number" do.
bool names_an_identifier(std::string_view name);

}  // namespace rulegen::reading
