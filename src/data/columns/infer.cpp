#include "columns/infer.hpp"

#include <algorithm>
#include <unordered_set>

#include "columns/date_column.hpp"
#include "columns/screen.hpp"
#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/limits.hpp"
#include "rulegen/data/rare_values.hpp"

namespace rulegen::reading {
namespace {

/// How many of a column's cells are numbers, and how many are words. Missing cells are neither.
struct CellCounts {
  std::size_t numbers = 0;
  std::size_t words = 0;
  std::size_t distinct_words = 0;
  std::size_t number_texts = 0;  ///< The distinct numbers among the texts.
  bool words_look_numeric = true;
  const Dictionary::Entry* first_word = nullptr;

  CellCounts(const RawColumn& raw, const MissingSpellings& missing) : numbers(raw.cells.size()) {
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

bool has_more_distinct_numbers(const RawColumn& raw, const CellCounts& counts, std::size_t bound) {
  std::unordered_set<double> seen;
  for (const double cell : raw.cells) {
    if (!std::isnan(cell) && seen.insert(cell).second && seen.size() > bound) break;
  }
  return seen.size() + counts.number_texts > bound;
}

/// Whether the words are mistakes in a column of amounts, rather than categories like the 5more in 2, 3, 4, 5more.
bool words_are_mistakes(const RawColumn& raw, const CellCounts& counts) {
  if (counts.words_look_numeric || 20 * counts.words <= counts.numbers) return true;
  if (counts.words == 1 && counts.numbers > 1) return true;
  return has_more_distinct_numbers(raw, counts, std::max<std::size_t>(12, 10 * counts.distinct_words));
}

bool is_all_missing(const RawColumn& raw, const ColumnReading& reading) {
  return std::ranges::all_of(raw.texts.entries(), [&](auto& entry) { return reading.missing.among_words(entry.text); });
}

bool is_numeric(const RawColumn& raw, const ColumnSettings& settings, ColumnReading& reading) {
  if (settings.numeric || settings.declared == Declared::days) return true;
  if (settings.holds_codes() || settings.declared == Declared::date) return false;
  const bool unused = settings.ignored || settings.group || settings.declared == Declared::row_names;
  if (unused || names_an_identifier(reading.name)) return CellCounts(raw, reading.missing).words == 0;
  return settings.declared == Declared::number || holds_numbers(raw, reading);
}

std::string reason_to_leave_out(const Column& column, const ColumnSettings& settings) {
  if (settings.ignored) return left_out::ignored;
  if (settings.kept) return "";
  if (settings.group) return left_out::group;
  if (std::string reason = lack_of_variety(column); !reason.empty() || settings.categorical) return reason;
  if (settings.holds_codes()) return screen_for_people(column);
  if (settings.declared == Declared::row_names) return left_out::row_names;
  if (settings.declared == Declared::date || settings.declared == Declared::days) return left_out::dates;
  return screen_column(column);
}

enum class CodeSign { none, leading_zero, too_long };

/// What shows a column of whole numbers to hold codes: a zero in front, or more digits than a double can keep.
CodeSign code_sign(const RawColumn& raw, const ColumnReading& reading) {
  CodeSign sign = CodeSign::none;
  for (const Dictionary::Entry& entry : raw.texts.entries()) {
    if (reading.missing.among_numbers(entry.text)) continue;
    const std::string_view digits = std::string_view(entry.text).substr(entry.text.starts_with('-') ? 1 : 0);
    if (digits.find_first_not_of("0123456789") != std::string_view::npos) return CodeSign::none;
    if (sign == CodeSign::too_long || !may_be_code(entry.text)) continue;
    const std::string_view significant = digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
    if (fmt::format("{:.0f}", parse_number(significant).value_or(0)) != significant) {
      sign = CodeSign::too_long;
    } else if (entry.text.starts_with('0')) {
      sign = CodeSign::leading_zero;
    }
  }
  const auto has_fraction = [](double cell) { return std::floor(cell) < cell; };
  const bool amounts =
      sign != CodeSign::none && (!raw.styled_example.empty() || std::ranges::any_of(raw.cells, has_fraction));
  return amounts ? CodeSign::none : sign;
}

/// Whether a column of numbers is to be read as categories, with a note if so.
bool numbers_are_codes(const RawColumn& raw, const ColumnSettings& settings, ColumnReading& reading) {
  if (settings.numeric || settings.model_decides || settings.declared == Declared::number) return false;
  const CodeSign sign = code_sign(raw, reading);
  if (sign == CodeSign::none) return false;
  if (sign == CodeSign::leading_zero) {  // Row numbers such as 001 and 002 are best told by their values.
    ColumnReading trial = reading;
    if (!reason_to_leave_out(to_numbers(raw, Words::refused, trial), settings).empty()) return false;
  }
  reading.note(fmt::format("read as codes, since its numbers {} (data.numeric can say otherwise)",
                           sign == CodeSign::leading_zero ? "have leading zeros" : "have too many digits for amounts"));
  return true;
}

void tidy_categories(Column& column, ColumnReading& reading) {
  merge_spellings(column, category_key, reading);
  if (column.categories.size() > table_limits::categories)
    throw InputError("{}: column {} has {} categories, more than the limit of {}", reading.head.source,
                     cited(column.name), column.categories.size(), table_limits::categories);
  recode(column.codes, sort_names(column.categories));
}

bool has_common_values(const Column& column) {
  const std::size_t common = std::ranges::count_if(count_codes(column.codes, column.categories.size()),
                                                   [](std::size_t rows) { return rows > most_rows_of_a_person; });
  return common > 0 && common < table_limits::categories;
}

/// Lists the common categories, then `rare_category`, then the rest. Replaces the notes, which may quote rare values.
void set_rare_values_apart(Column& column, ColumnReading& reading) {
  recode(column.codes, sort_names(column.categories));
  const std::vector<std::size_t> counts = count_codes(column.codes, column.categories.size());
  const std::vector<std::string> names = std::exchange(column.categories, {});
  std::vector<std::int32_t> new_codes(names.size());
  const auto take = [&](bool common) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      if ((counts[i] > most_rows_of_a_person && names[i] != rare_category) != common) continue;
      new_codes[i] = static_cast<std::int32_t>(column.categories.size());
      column.categories.push_back(names[i]);
    }
  };
  take(true);
  const std::size_t common = column.categories.size();
  column.categories.emplace_back(rare_category);
  take(false);
  recode(column.codes, new_codes);
  reading.notes.clear();
  reading.note(fmt::format("kept {}; those of up to {} rows are pooled and never named (data.keep overrides this)",
                           count_text(common, "common value"), most_rows_of_a_person));
}

}  // namespace

bool holds_numbers(const RawColumn& raw, ColumnReading& reading) {
  const CellCounts counts(raw, reading.missing);
  if (counts.first_word == nullptr) return counts.numbers > 0 || is_all_missing(raw, reading);
  if (words_are_mistakes(raw, counts)) refuse_word(*counts.first_word, reading);
  if (counts.numbers >= counts.words)
    reading.note(fmt::format("read as categories, since it has words such as {} ({} {}) beside its numbers",
                             cited(counts.first_word->text), reading.head.place, counts.first_word->line));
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

bool is_kept_as_dates(const RawColumn& raw, const ColumnSettings& settings, const ColumnReading& reading) {
  if (!settings.kept || settings.ignored || settings.categorical || settings.verbatim) return false;
  return settings.dates || settings.declared == Declared::days || holds_dates(raw, reading);
}

Column infer_column(RawColumn raw, const ColumnSettings& settings, ColumnReading& reading) {
  const bool digits = is_numeric(raw, settings, reading);
  const bool numeric = digits && !numbers_are_codes(raw, settings, reading);
  if (!numeric && has_na_among_codes(raw, reading)) {
    reading.verbatim = true;
    reading.note("NA is read as a code like the others (data.missing can say otherwise)");
  }
  Column column =
      numeric ? to_numbers(std::move(raw), Words::refused, reading) : to_categories(std::move(raw), reading);
  column.left_out = reason_to_leave_out(column, settings);
  if (column.left_out == left_out::rare_values && has_common_values(column)) {
    column.left_out.clear();
    merge_spellings(column, category_key, reading);
    set_rare_values_apart(column, reading);
  } else if (!column.left_out.empty()) {
    // Notes quote cells, which may name people. That on codes quotes none, and may be why the column is left out.
    if (numeric || !digits || settings.ignored || settings.group) reading.notes.clear();
  } else if (!numeric) {
    tidy_categories(column, reading);
  }
  return column;
}

Column model_column(RawColumn raw, const std::vector<std::string>& known, bool long_tailed, ColumnReading& reading) {
  Column column = to_known_categories(std::move(raw), known, SpellingIndex(known, category_key), reading);
  if (const auto unknown = std::span(column.categories).subspan(known.size()); !unknown.empty())
    reading.note("the network does not know " + cited_list(unknown));
  // If the model tells apart spellings that would be merged, or be missing, later files must be read verbatim too.
  const std::vector<std::size_t> counts = count_codes(column.codes, column.categories.size());
  std::unordered_set<std::string> keys;
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (counts[i] > 0 && (reading.missing.among_words(known[i]) || !keys.insert(category_key(known[i])).second))
      reading.verbatim = true;
  }
  recode(column.codes, sort_names(column.categories));
  if (column.categories.size() > table_limits::categories) column.left_out = left_out::many_categories;
  if (long_tailed) set_rare_values_apart(column, reading);
  return column;
}

}  // namespace rulegen::reading
