#include "columns/screen.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <numeric>
#include <optional>

#include "cells/dates.hpp"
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

/// What has a number of its own.
bool is_numbered_thing(std::string_view word) {
  return among(
      word, {"account",   "acct",    "card",   "case",    "claim",     "client",  "cust",        "customer", "employee",
             "encounter", "invoice", "member", "order",   "passenger", "patient", "phone",       "policy",   "record",
             "row",       "sample",  "serial", "student", "subject",   "ticket",  "transaction", "user"});
}

/// The words before one of these endings, run together: "client" of CLIENTNUM and of client_num.
std::optional<std::string> stem_before(std::string_view name, WordList endings) {
  const std::string letters = joined(words_of(name), "");
  for (const std::string_view ending : endings) {
    if (letters.ends_with(ending)) return letters.substr(0, letters.size() - ending.size());
  }
  return std::nullopt;
}

/// Only the name tells them from amounts.
bool holds_serial_dates(const Column& column) {
  const std::vector<std::string> words = words_of(column.name);
  const auto names_date = [](std::string_view word) {
    return among(word, {"date", "datetime", "timestamp", "dob", "birthdate", "birthday", "datum"});
  };
  // As in sales_to_date and days_since_start_date.
  const auto names_amount = [](std::string_view word) { return among(word, {"to", "since", "at", "on", "by", "per"}); };
  if (std::ranges::none_of(words, names_date) || std::ranges::any_of(words, names_amount)) return false;
  const std::size_t dates = std::ranges::count_if(column.numbers, may_be_serial_date);
  return 10 * dates > 9 * (column.size() - column.missing_count());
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
  if (holds_serial_dates(column)) return left_out::dates;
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
  // Such a name may as well be that of a count, as education_num is.
  const auto numbered = stem_before(column.name, {"num", "number", "nbr", "no", "nr"});
  if (!named && !unnamed_first && !numbered) return "";
  std::ranges::sort(values);
  const bool one_length = number_text(values.front()).size() == number_text(values.back()).size();
  const bool suspect = unnamed_first || (numbered && (one_length || is_numbered_thing(*numbered)));
  const bool long_numbers = values[cells / 2] >= 100'000;
  const std::size_t distinct = std::unique(values.begin(), values.end()) - values.begin();
  const bool identifies = named ? is_varied(distinct, cells) : suspect && long_numbers && 5 * distinct >= 4 * cells;
  return identifies ? left_out::identifier : "";
}

std::string screen_texts(const Column& column) {
  const std::size_t cells = column.size() - column.missing_count();
  const std::size_t distinct = column.categories.size();
  const auto examples = std::span(column.categories).first(std::min<std::size_t>(distinct, 200));
  const auto most_are = [&](auto test) {
    return 10 * std::ranges::count_if(examples, test) >= 9 * std::ssize(examples);
  };
  // A few short times are shifts, or ratios such as 1:20.
  if (most_are(is_date_or_time) || (distinct > few_values && most_are(is_short_time))) return left_out::dates;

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
  if (words.size() == 1 && among(words[0], {"index", "idx", "rownames", "mrn", "ssn"})) return true;
  const auto stem = stem_before(name, {"id", "number", "nbr", "no"});
  return (stem && is_numbered_thing(*stem)) ||
         (among(words.back(), {"number", "nbr", "no", "nr", "code", "key"}) && is_numbered_thing(words.front()));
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
