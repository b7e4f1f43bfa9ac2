#include "columns/screen.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <numeric>

#include "column_finder.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

using WordList = std::initializer_list<std::string_view>;

/// With more distinct values than this, a column of codes is no longer a short list of kinds.
constexpr std::size_t few_values = 20;
/// With fewer rows than this, distinct or rising values are mere chance.
constexpr std::size_t few_rows = 10;

bool among(std::string_view word, WordList words) { return std::ranges::find(words, word) != words.end(); }

/// In lower case; "PassengerId" and "passenger_id" give the same two.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  unsigned char before = ' ';
  const auto in_word = [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) != 0; };
  for (const unsigned char letter : name) {
    const bool starts_word = !in_word(before) || (std::islower(before) != 0 && std::isupper(letter) != 0);
    if (in_word(letter) && starts_word) words.emplace_back();
    if (in_word(letter)) words.back() += static_cast<char>(std::tolower(letter));
    before = letter;
  }
  return words;
}

bool is_compact_date(double value) {
  if (value < 1900'01'01 || value > 2100'12'31) return false;
  const auto date = static_cast<int>(value);
  return date / 100 % 100 >= 1 && date / 100 % 100 <= 12 && date % 100 >= 1 && date % 100 <= 31;
}

/// The text with 9 for each run of digits and M for each month's name.
std::string outline_of(std::string_view text) {
  std::string outline;
  for (const char letter : lower_case(text.substr(0, 40))) {
    const bool digit = letter >= '0' && letter <= '9';
    if (!digit || !outline.ends_with('9')) outline += digit ? '9' : letter;
  }
  for (const char* month : {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}) {
    if (const auto at = outline.find(month); at != std::string::npos)
      return outline.replace(at, outline.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at) - at, "M");
  }
  return outline;
}

bool is_date_or_time(std::string_view text) {
  constexpr std::size_t shortest_date = 6;  // 1/2/24; shorter ones are versions and codes.
  const std::string outline = outline_of(text);
  const auto starts = [&](WordList forms) {
    return std::ranges::any_of(forms, [&](std::string_view form) { return outline.starts_with(form); });
  };
  return starts({"9:9:9"}) ||
         (text.size() >= shortest_date && starts({"9-9-9", "9/9/9", "9 M 9", "9-M-9", "M 9, 9"})) ||
         (text.size() >= shortest_date + 2 && starts({"9.9.9"}) && !starts({"9.9.9."}));
}

bool counts_rows(const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  if (high - low + 1 != static_cast<double>(values.size())) return false;
  std::vector<bool> seen(values.size());
  for (const double value : values) seen[std::min(seen.size() - 1, static_cast<std::size_t>(value - low))] = true;
  return std::ranges::count(seen, false) == 0;
}

bool is_varied(std::size_t distinct, std::size_t cells) { return distinct > few_values || 2 * distinct > cells; }

std::string screen_numbers(const Column& column, bool first) {
  if (std::ranges::any_of(column.numbers, [](double value) { return std::floor(value) < value; })) return "";
  std::vector<double> values = column.numbers;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  const std::size_t cells = values.size();
  if (std::ranges::all_of(values, is_compact_date)) return left_out::dates;
  if (cells >= few_rows && counts_rows(values)) return left_out::row_numbers;
  const bool rising = std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
  if (first && rising && cells >= 3 * few_rows) return left_out::identifier;

  const bool named = names_an_identifier(column.name);
  const bool unnamed_first = first && is_generated_name(column.name) && cells >= few_rows;
  if (!named && !unnamed_first) return "";
  std::ranges::sort(values);
  const bool long_numbers = values[cells / 2] >= 100'000;
  const std::size_t distinct = std::unique(values.begin(), values.end()) - values.begin();
  const bool identifies = named ? is_varied(distinct, cells) : long_numbers && 5 * distinct >= 4 * cells;
  return identifies ? left_out::identifier : "";
}

std::string screen_texts(const Column& column) {
  const std::size_t cells = column.codes.size() - std::ranges::count(column.codes, Column::missing_code);
  const std::size_t distinct = column.categories.size();
  const auto examples = std::span(column.categories).first(std::min<std::size_t>(distinct, 200));
  if (10 * std::ranges::count_if(examples, is_date_or_time) >= 9 * std::ssize(examples)) return left_out::dates;

  std::size_t spaces = 0;
  for (const std::string& text : examples) spaces += std::ranges::count(text, ' ');
  const bool phrases = spaces >= 2 * examples.size();
  const std::vector<std::string> name = words_of(column.name);
  const WordList remarks = {"comment", "comments", "note", "notes", "remark", "remarks"};
  if (phrases && !name.empty() && among(name.back(), remarks)) return left_out::free_text;
  if (names_an_identifier(column.name) && is_varied(distinct, cells)) return left_out::identifier;
  if ((distinct > few_values && 2 * distinct > cells) || (distinct == cells && cells >= few_rows))
    return phrases ? left_out::free_text : left_out::identifier;
  return distinct > table_limits::categories ? left_out::many_categories : "";
}

}  // namespace

bool names_an_identifier(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (words.empty()) return false;
  const WordList marks = {"id", "uid", "uuid", "guid", "identifier"};
  if (among(words.front(), marks) || among(words.back(), marks)) return true;
  if (words.size() == 1) return among(words[0], {"index", "idx", "rowid", "rownames", "userid", "customerid"});
  return among(words.back(), {"number", "no", "nr", "code", "key"}) &&
         among(words.front(), {"account", "case", "client", "customer", "employee", "invoice", "order", "patient",
                               "phone", "record", "row", "sample", "serial", "subject", "ticket", "user"});
}

std::string lack_of_variety(const Column& column) {
  std::size_t row = 0;
  while (row < column.size() && column.missing(row)) ++row;
  if (row == column.size()) return left_out::no_values;
  const auto all_alike = [](const auto& cells) {
    return std::ranges::adjacent_find(cells, std::not_equal_to()) == cells.end();
  };
  return all_alike(column.numbers) && all_alike(column.codes) ? left_out::constant : "";
}

std::string screen_column(const Column& column, bool first) {
  return column.numeric() ? screen_numbers(column, first) : screen_texts(column);
}

}  // namespace rulegen::reading
