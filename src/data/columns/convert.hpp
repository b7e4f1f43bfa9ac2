#pragma once

#include <fmt/format.h>

#include <string>

#include "rulegen/data/reading/spelling.hpp"
#include "rulegen/data/reading/table_source.hpp"
#include "rulegen/data/table.hpp"

namespace rulegen::reading {

/// The reading of one column: where it is from, how its cells are taken, and what there is to tell.
struct ColumnReading {
  const TableHead& head;
  const std::string& name;
  const MissingSpellings& missing;
  bool verbatim = false;
  Notes notes;

  void note(const std::string& remark) { notes.push_back("column " + cited(name) + ": " + remark); }
  /// "file.csv: line 3: 'text' in column 'name'"
  std::string place_of(const Dictionary::Entry& cell) const;
  bool is_missing_category(std::string_view text) const {
    return verbatim ? missing.stated(text) : missing.among_words(text);
  }
};

/// Throws InputError for a word among numbers.
[[noreturn]] void refuse_word(const Dictionary::Entry& word, const ColumnReading& reading);

/// Turns the cells that are plain numbers into texts, so that every cell is a position in `texts`.
void spell_out_numbers(RawColumn& raw);

enum class Words { refused, missing };

/// True and false are 1 and 0.
Column to_numbers(RawColumn raw, Words words, ColumnReading& reading);

/// Each distinct spelling is a category, in the order of their coming.
Column to_categories(RawColumn raw, const ColumnReading& reading);

/// The known categories come first, and take the cells that `index` finds.
Column to_known_categories(RawColumn raw, const std::vector<std::string>& known, const SpellingIndex& index,
                           const ColumnReading& reading);

/// Gives the spellings with one key the most frequent of them, unless the column is verbatim.
void merge_spellings(Column& column, SpellingIndex::Key key, ColumnReading& reading);

/// Replaces each code that is not missing by its entry in `new_codes`.
void recode(std::vector<std::int32_t>& codes, const std::vector<std::int32_t>& new_codes);

std::vector<std::size_t> count_codes(const std::vector<std::int32_t>& codes, std::size_t categories);

}  // namespace rulegen::reading
