#pragma once

#include <algorithm>

#include "rulegen/data/table.hpp"

namespace rulegen {

/// The category that stands for the tail of a long-tailed column. A rare value may be a person's name, so no result
/// names one, and each is treated like a value that training never saw. The common categories come before this one.
/// Rare ones follow it only where someone else's model needs the cells as they are.
constexpr std::string_view rare_category = "(rare values)";

/// How many of the first categories a result may name.
inline std::size_t named_categories(const Column& column) {
  return std::ranges::find(column.categories, rare_category) - column.categories.begin();
}

inline bool has_rare_category(const Column& column) { return named_categories(column) < column.categories.size(); }

/// Replaces the categories after `rare_category` by it.
inline void pool_rare_values(Column& column) {
  if (!has_rare_category(column)) return;
  const auto pool = static_cast<std::int32_t>(named_categories(column));
  for (std::int32_t& code : column.codes) code = std::min(code, pool);
  column.categories.resize(pool + 1);
}

}  // namespace rulegen
