#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The one class that `name` means: the same text; else the same up to letter case, spacing and 2 against 2.0; else up
/// to a final dot; else, among at most two classes, true and false against 1 and 0. Its time grows with the list, so
/// call it for each distinct name, not for each row.
std::optional<ClassId> match_class(std::string_view name, std::span<const std::string> classes);

/// The one column that `name` means: the same text; else the same up to letter case and spacing; else up to
/// punctuation too, since exporters turn `monthly income` into `monthly_income`.
std::optional<std::size_t> match_column(std::string_view name, std::span<const std::string> columns);

/// The same for each of many names, in time that grows with the two lists and not with their product.
std::vector<std::optional<std::size_t>> match_columns(std::span<const std::string> names,
                                                      std::span<const std::string> columns);

/// The position of the column that `option` gives by name or by 1-based number. Throws InputError when there is none.
std::size_t named_column(std::span<const std::string> columns, const std::string& column, std::string_view option);

/// What true, false, 1 and 0 stand for, in any spelling.
std::optional<bool> truth_value(std::string_view text);

/// By value when all are numbers, else by bytes. Returns each name's new position.
std::vector<std::int32_t> sort_names(std::vector<std::string>& names);

/// The cells of a later file's label column, by whether training saw their class.
struct LabelCounts {
  std::uint64_t seen = 0;
  std::uint64_t unseen = 0;
  std::string unseen_names;
};

/// Throws InputError when most are unseen: the column is then the wrong one, or coded in another way.
void check_mostly_seen(const LabelCounts& labels, const std::string& source, const std::string& column,
                       std::span<const std::string> classes);

/// The name of a column that its file does not name: `column_1` for index 0.
std::string generated_column_name(std::size_t index);

}  // namespace rulegen
