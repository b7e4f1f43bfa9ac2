#include "columns/screen.hpp"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <map>
#include <numeric>
#include <optional>

#include "cells/date_forms.hpp"
#include "columns/convert.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/data/reading/column_finder.hpp"

namespace rulegen::reading {
namespace {

using WordList = std::initializer_list<std::string_view>;

/// With more distinct values than this, a column of codes is no longer a short list of kinds.
constexpr std::size_t few_values = 20;
/// With fewer rows than this, distinct or rising values are mere chance.
constexpr std::size_t few_rows = 10;
/// Counts and ages stay below this, and issued numbers often start above it.
constexpr double long_number = 100'000;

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

/// Whether the word names something that is commonly given a number, as an account is.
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

/// A spreadsheet's day numbers and Unix times, which only the column's name tells from amounts.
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

bool have_one_length(double low, double high) { return number_text(low).size() == number_text(high).size(); }

bool is_varied(std::size_t distinct, std::size_t cells) { return distinct > few_values || 2 * distinct > cells; }

/// Whether whole numbers rise from row to row as issued numbers do. A table may be sorted by an amount too, but amounts
/// that lie close together have ties, and amounts that lie far apart differ in length.
bool rises_like_serial_numbers(const std::vector<double>& values) {
  if (values.size() < 3 * few_rows || std::ranges::adjacent_find(values, std::greater_equal()) != values.end())
    return false;
  std::size_t close = 0;
  for (std::size_t i = 1; i < values.size(); ++i)
    close += values[i] - values[i - 1] <= static_cast<double>(values.size()) ? 1 : 0;
  return 2 * close > values.size() || (values.front() >= long_number && have_one_length(values.front(), values.back()));
}

std::string screen_numbers(const Column& column) {
  if (holds_serial_dates(column)) return left_out::dates;
  if (std::ranges::any_of(column.numbers, [](double value) { return std::floor(value) < value; })) return "";
  std::vector<double> values = column.numbers;
  std::erase_if(values, [](double value) { return std::isnan(value); });
  const std::size_t cells = values.size();
  if (std::ranges::all_of(values, is_compact_date)) return left_out::dates;
  if (cells >= few_rows && counts_rows(values)) return left_out::row_numbers;
  if (rises_like_serial_numbers(values)) return left_out::identifier;

  const bool named = names_an_identifier(column.name);
  const bool unnamed_first = column.name == generated_column_name(0) && cells >= few_rows;
  // Such names may as well be those of a count or an amount, as education_num and claim are.
  const auto numbered = stem_before(column.name, {"num", "number", "nbr", "no", "nr"});
  const bool thing = is_numbered_thing(joined(words_of(column.name), ""));
  if (!named && !unnamed_first && !numbered && !thing) return "";
  std::ranges::sort(values);
  const bool one_length = have_one_length(values.front(), values.back());
  const bool long_numbers = values[cells / 2] >= long_number;
  const double range = values.back() - values.front() + 1;
  const std::size_t distinct = std::unique(values.begin(), values.end()) - values.begin();
  if (named) return is_varied(distinct, cells) ? left_out::identifier : "";
  if (thing) {
    const bool issued = range == static_cast<double>(distinct) || (one_length && values.front() >= 1000);
    return distinct > few_values && issued ? left_out::identifier : "";
  }
  const bool suspect = unnamed_first || one_length || is_numbered_thing(numbered.value_or(""));
  const bool varied = 5 * distinct >= 4 * cells || (one_length && distinct > few_values);
  return suspect && long_numbers && varied ? left_out::identifier : "";
}

/// As in "ann@example.org" and "Ann <ann@example.org>", but not "2@1.5".
bool has_email_address(std::string_view text) {
  const std::size_t at = text.find('@');
  if (at == 0 || at == std::string_view::npos || text[at - 1] == ' ') return false;
  const std::string_view domain = text.substr(at, text.find(' ', at) - at);
  const std::size_t dot = domain.rfind('.');
  return dot != std::string_view::npos && dot + 2 < domain.size() &&
         std::isalpha(static_cast<unsigned char>(domain[dot + 1])) != 0;
}

/// The number of rows for each value, with its spellings taken together.
std::vector<std::size_t> rows_by_value(const Column& column) {
  std::vector<std::size_t> counts = count_codes(column.codes, column.categories.size());
  if (counts.size() > table_limits::categories) return counts;
  std::map<std::string, std::size_t> by_key;
  for (std::size_t i = 0; i < counts.size(); ++i) by_key[category_key(column.categories[i])] += counts[i];
  counts.clear();
  for (const auto& [key, count] : by_key) counts.push_back(count);
  return counts;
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
  if (std::string reason = screen_for_people(column); !reason.empty()) return reason;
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

std::string screen_for_people(const Column& column) {
  constexpr std::size_t short_list = 12;  // Months and grades are rare in a small table, and name no one.
  constexpr std::size_t rare = 10;
  constexpr std::size_t very_many = 50;
  if (std::ranges::any_of(column.categories, has_email_address)) return left_out::identifier;
  const std::vector<std::size_t> counts = rows_by_value(column);
  if (counts.size() <= short_list) return "";
  // Ten rows each are few for 100 values, but not for 15.
  const auto handful = std::min(most_rows_of_a_person, static_cast<std::size_t>(2 * std::sqrt(counts.size())));
  const auto rows_up_to = [&](std::size_t most) {
    return std::transform_reduce(counts.begin(), counts.end(), std::size_t{0}, std::plus(),
                                 [&](std::size_t count) { return count <= most ? count : 0; });
  };
  const std::size_t cells = rows_up_to(column.size());
  if (2 * rows_up_to(handful) >= cells) return left_out::identifier;
  // A short tail of rare values, as a column of countries has, is let through.
  const std::size_t rare_values = std::ranges::count_if(counts, [](std::size_t count) { return count <= rare; });
  const bool long_tail = rare_values >= very_many || (rare_values > few_values && 20 * rows_up_to(rare) >= cells);
  return long_tail ? left_out::rare_values : "";
}

std::string screen_column(const Column& column) {
  return column.numeric() ? screen_numbers(column) : screen_texts(column);
}

}  // namespace rulegen::reading
