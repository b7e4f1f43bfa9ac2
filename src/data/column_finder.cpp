#include "rulegen/data/reading/column_finder.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

#include "rulegen/core/text.hpp"
#include "rulegen/data/reading/wording.hpp"

namespace rulegen::reading {
namespace {

/// Folded, with one underscore for each run of spaces and punctuation after the first word.
std::string identifier_key(std::string_view name) {
  std::string key;
  for (const unsigned char letter : folded(name)) {
    const bool in_word = letter >= 0x80 || std::isalnum(letter) != 0;
    if (in_word || (!key.empty() && key.back() != '_')) key += in_word ? static_cast<char>(letter) : '_';
  }
  return key.empty() ? std::string(name) : key;
}

}  // namespace

bool is_generated_name(std::string_view name) {
  return name.starts_with(generated_prefix) && parse_number(name.substr(generated_prefix.size()));
}

ColumnFinder::ColumnFinder(std::span<const std::string> names)
    : names_(names.begin(), names.end()), by_words_(names, folded), by_identifier_(names, identifier_key) {}

std::optional<std::size_t> ColumnFinder::by_name(const std::string& name) const {
  const auto position = by_words_.find(name);
  return position ? position : by_identifier_.find(name);
}

std::optional<std::size_t> ColumnFinder::by_trained_name(const std::string& name, const ColumnFinder& training) const {
  const auto position = by_name(name);
  const auto meant = position ? training.by_name(names_[*position]) : std::nullopt;
  return meant && meant != training.by_name(name) ? std::nullopt : position;
}

std::optional<std::size_t> ColumnFinder::by_name_or_number(const std::string& column) const {
  if (const auto position = by_name(column)) return position;
  const double number = parse_number(trimmed(column)).value_or(0);
  if (number < 1 || number > static_cast<double>(names_.size()) || number != std::floor(number)) return std::nullopt;
  return static_cast<std::size_t>(number) - 1;
}

std::vector<bool> ColumnFinder::listed(std::span<const std::string> columns) const {
  std::vector<bool> flags(names_.size());
  for (const std::string& column : columns) {
    if (const auto position = by_name_or_number(column)) flags[*position] = true;
  }
  return flags;
}

std::string ColumnFinder::absence(const std::string& column) const {
  std::vector<std::string> short_names;
  for (const std::string& name : names_) short_names.push_back(excerpt(name));
  const std::string help = parse_number(trimmed(column)) ? "the table has " + count_text(names_.size(), "column")
                           : names_.size() <= 8          ? "the columns are " + cited_list(names_)
                                                         : "the nearest is " + cited(nearest_word(column, short_names));
  return fmt::format("there is no column {} ({})", cited(column), help);
}

}  // namespace rulegen::reading
