#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The one class that `name` means: the same text; else the same up to letter case, spacing and 2 against 2.0; else up
/// to a final dot; else, among at most two classes, true and false against 1 and 0. Its time grows with the list, so
/// call it for each distinct name, not for each row.
std::optional<ClassId> match_class(std::string_view name, std::span<const std::string> classes);

/// The one column that `name` means: the same text; else the same up to letter case and spacing; else up to
/// punctuation too, since exporters turn `monthly income` into `monthly_income`.
std::optional<std::size_t> match_column(std::string_view name, std::span<const std::string> columns);

/// The name of a column that its file does not name: `column_1` for index 0.
std::string generated_column_name(std::size_t index);

}  // namespace rulegen
