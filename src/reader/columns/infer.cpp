#include "columns/infer.hpp"

#include <algorithm>
#include <unordered_set>

#include "columns/screen.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/data/limits.hpp"

namespace rulegen::reading {
namespace {

/// A column's cells that are not missing, by sort.
struct Census {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t distinct_words = 0;
  std::size_t number_texts = 0;  ///< The distinct numbers among the texts.
  bool words_look_numeric = true;
  const Dictionary::Entry* first_word = nullptr;

  Census(const RawColumn& raw, const MissingSpellings& missing) : numbers(raw.cells.size()) {
    for (const Dictionary::Entry& entry : raw.texts.entries()) {
      const bool absent = missing.among_numbers(entry.text);
      const bool number = !absent && read_number(entry.text, raw.style);
      number_texts += number ? 1 : 0;
      numbers -= number ? 0 : entry.count;
      if (absent || number) continue;
      words += entry.count;
      ++distinct_words;
      words_look_numeric = words_look_numeric && looks_numeric(entry.text);
      if (first_word == nullptr) first_word = &entry;
    }
  }
};

bool has_more_distinct_numbers(const RawColumn& raw, const Census& census, std::size_t bound) {
  std::unordered_set<double> seen;
  for (const double cell : raw.cells) {
    if (!std::isnan(cell) && seen.insert(cell).second && seen.size() > bound) break;
  }
  return seen.size() + census.number_texts > bound;
}

/// Words that are slips in a column of amounts, unlike the 5more in 2, 3, 4, 5more.
bool words_are_strays(const RawColumn& raw, const Census& census) {
  if (census.words_look_numeric || 20 * census.words <= census.numbers) return true;
  if (census.words == 1 && census.numbers > 1) return true;
  return has_more_distinct_numbers(raw, census, std::max<std::size_t>(12, 10 * census.distinct_words));
}

bool is_all_missing(const RawColumn& raw, const ColumnReading& reading) {
  return std::ranges::all_of(raw.texts.entries(), [&](auto& entry) { return reading.missing.among_words(entry.text); });
}

bool is_numeric(const RawColumn& raw, const ColumnWishes& wishes, ColumnReading& reading) {
  using Declared = ColumnShape::Declared;
  if (wishes.holds_codes() || wishes.declared == Declared::date) return false;
  const bool unused = wishes.ignored || wishes.group || wishes.declared == Declared::row_names;
  if (unused || names_an_identifier(reading.name)) return Census(raw, reading.missing).words == 0;
  return wishes.declared == Declared::number || holds_numbers(raw, reading);
}

std::string reason_to_leave_out(const Column& column, const ColumnWishes& wishes) {
  if (wishes.ignored) return left_out::ignored;
  if (wishes.kept) return "";
  if (wishes.group) return left_out::group;
  if (std::string reason = lack_of_variety(column); !reason.empty() || wishes.holds_codes()) return reason;
  if (wishes.declared == ColumnShape::Declared::row_names) return left_out::row_names;
  if (wishes.declared == ColumnShape::Declared::date) return left_out::dates;
  return screen_column(column, wishes.first);
}

void tidy_categories(Column& column, ColumnReading& reading) {
  merge_spellings(column, category_key, reading);
  if (column.categories.size() > table_limits::categories)
    throw InputError("{}: column {} has {} categories, more than the limit of {}", reading.source, cited(column.name),
                     column.categories.size(), table_limits::categories);
  recode(column.codes, sort_names(column.categories));
}

}  // namespace

std::vector<ColumnWishes> column_wishes(const FileShape& shape, const DataOptions& options) {
  const ColumnFinder finder(shape.names);
  const std::vector<bool> ignored = finder.listed(options.ignore);
  const std::vector<bool> kept = finder.listed(options.keep);
  const std::vector<bool> categorical = finder.listed(options.categorical);
  const std::vector<bool> verbatim = finder.listed(options.verbatim);
  const auto group = finder.by_name_or_number(options.group);
  std::vector<ColumnWishes> wishes(shape.columns.size());
  for (std::size_t i = 0; i < wishes.size(); ++i)
    wishes[i] = {shape.columns[i].declared, i == 0, ignored[i], group == i, kept[i], categorical[i], verbatim[i]};
  return wishes;
}

bool holds_numbers(const RawColumn& raw, ColumnReading& reading) {
  const Census census(raw, reading.missing);
  if (census.first_word == nullptr) return census.numbers > 0 || is_all_missing(raw, reading);
  if (words_are_strays(raw, census)) refuse_word(*census.first_word, reading);
  if (census.numbers >= census.words)
    reading.note(fmt::format("read as categories, since it has words such as {} (line {}) beside its numbers",
                             cited(census.first_word->text), census.first_word->line));
  return false;
}

bool has_na_among_codes(const RawColumn& raw, const ColumnReading& reading) {
  const auto is_code = [](const Dictionary::Entry& entry) {
    return entry.text.size() == 2 && std::ranges::all_of(entry.text, [](char c) { return c >= 'A' && c <= 'Z'; });
  };
  const auto& texts = raw.texts.entries();
  if (reading.verbatim || reading.missing.stated("NA")) return false;
  if (!std::ranges::all_of(texts, [&](auto& entry) { return entry.text.empty() || is_code(entry); })) return false;
  return std::ranges::count_if(texts, is_code) >= 3 && std::ranges::count(texts, "NA", &Dictionary::Entry::text) > 0;
}

Column infer_column(RawColumn raw, const ColumnWishes& wishes, ColumnReading& reading) {
  const bool numeric = is_numeric(raw, wishes, reading);
  if (!numeric && has_na_among_codes(raw, reading)) {
    reading.verbatim = true;
    reading.note("NA is read as a code like the others (data.missing can say otherwise)");
  }
  Column column =
      numeric ? to_numbers(std::move(raw), Words::refused, reading) : to_categories(std::move(raw), reading);
  column.left_out = reason_to_leave_out(column, wishes);
  if (!column.left_out.empty()) {
    reading.notes.clear();
  } else if (!numeric) {
    tidy_categories(column, reading);
  }
  return column;
}

Column model_column(RawColumn raw, const std::vector<std::string>& known, ColumnReading& reading) {
  Column column = to_known_categories(std::move(raw), known, SpellingIndex(known, category_key), reading);
  if (const auto unknown = std::span(column.categories).subspan(known.size()); !unknown.empty())
    reading.note("the network does not know " + cited_list(unknown));
  // Rules name only some categories, so later files must be told when the model keeps apart what we would not.
  const std::vector<std::size_t> counts = count_codes(column.codes, column.categories.size());
  std::unordered_set<std::string> keys;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (counts[i] > 0 && (reading.missing.among_words(known[i]) || !keys.insert(category_key(known[i])).second))
      reading.verbatim = true;
  }
  recode(column.codes, sort_names(column.categories));
  if (column.categories.size() > table_limits::categories) column.left_out = left_out::many_categories;
  return column;
}

}  // namespace rulegen::reading
