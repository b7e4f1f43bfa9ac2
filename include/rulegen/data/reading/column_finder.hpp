#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rulegen/data/reading/spelling.hpp"

namespace rulegen::reading {

/// Finds columns by name in constant time, as `match_column` describes.
class ColumnFinder {
 public:
  explicit ColumnFinder(std::span<const std::string> names);

  std::optional<std::size_t> by_name(const std::string& name) const;
  /// As `by_name`, but never a column that stands for another of the training file's: `% change` is not `change`.
  std::optional<std::size_t> by_trained_name(const std::string& name, const ColumnFinder& training) const;
  std::optional<std::size_t> by_name_or_number(const std::string& column) const;
  /// For each column, whether the list holds its name or number. Entries that match no column are skipped.
  std::vector<bool> listed(std::span<const std::string> columns) const;
  /// "there is no column 'x'", with the nearest name.
  std::string absence(const std::string& column) const;

 private:
  std::vector<std::string> names_;
  SpellingIndex by_words_;
  SpellingIndex by_identifier_;
};

constexpr std::string_view generated_prefix = "column_";

/// Whether `generated_column_name` could have made this name.
bool is_generated_name(std::string_view name);

}  // namespace rulegen::reading
