#include "rulegen/data/names.hpp"

#include <algorithm>

#include "column_finder.hpp"

namespace rulegen {

using namespace reading;

std::optional<ClassId> match_class(std::string_view name, std::span<const std::string> classes) {
  return SpellingIndex(classes, class_key).find(std::string(name));
}

std::optional<std::size_t> match_column(std::string_view name, std::span<const std::string> columns) {
  // Callers ask for each of a thousand columns, and nearly always by the exact name.
  if (const auto same = std::ranges::find(columns, name); same != columns.end()) return same - columns.begin();
  return ColumnFinder(columns).by_name(std::string(name));
}

std::string generated_column_name(std::size_t index) {
  return std::string(generated_prefix) + std::to_string(index + 1);
}

}  // namespace rulegen
