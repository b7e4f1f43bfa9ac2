#pragma once

/// The values of `Column::left_out`.
namespace rulegen::left_out {
constexpr const char* ignored = "in data.ignore";
constexpr const char* group = "the group";
constexpr const char* no_values = "no values";
constexpr const char* constant = "constant";
constexpr const char* row_names = "row names";
constexpr const char* row_numbers = "row numbers";
constexpr const char* identifier = "identifier";
constexpr const char* rare_values = "many rare values, which may name people";
constexpr const char* weights = "the weights";
constexpr const char* dates = "dates or times";
constexpr const char* free_text = "free text";
constexpr const char* many_categories = "too many categories";
}  // namespace rulegen::left_out
