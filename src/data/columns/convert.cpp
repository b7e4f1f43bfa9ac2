#include "columns/convert.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"

namespace rulegen::reading {
namespace {

constexpr double missing_number = std::numeric_limits<double>::quiet_NaN();

double number_of(const Dictionary::Entry& entry, NumberStyle style, Words words, ColumnReading& reading) {
  if (reading.missing.among_words(entry.text)) return missing_number;
  if (const auto number = read_number(entry.text, style)) return *number;
  if (reading.missing.among_numbers(entry.text)) {
    reading.note(cited(entry.text) + " is read as missing");
    return missing_number;
  }
  if (const auto truth = truth_value(entry.text)) return *truth ? 1 : 0;
  if (words == Words::refused) refuse_word(entry, reading);
  return missing_number;
}

/// `code_of` gives the code of each distinct text.
template <class CodeOf>
std::vector<std::int32_t> codes_of_cells(RawColumn& raw, CodeOf code_of) {
  spell_out_numbers(raw);
  std::vector<std::int32_t> code_of_text;
  for (const Dictionary::Entry& entry : raw.texts.entries()) code_of_text.push_back(code_of(entry.text));
  std::vector<std::int32_t> codes(raw.cells.size());
  std::ranges::transform(raw.cells, codes.begin(), [&](double cell) { return code_of_text[RawColumn::text_of(cell)]; });
  return codes;
}

std::int32_t add_category(Column& column, const std::string& text) {
  column.categories.push_back(text);
  return static_cast<std::int32_t>(column.categories.size()) - 1;
}

}  // namespace

std::string ColumnReading::place_of(const Dictionary::Entry& cell) const {
  const std::string line = cell.line == 0 ? "" : fmt::format("{} {}: ", head.place, cell.line);
  return fmt::format("{}: {}{} in column {}", head.source, line, cited(cell.text), cited(name));
}

void spell_out_numbers(RawColumn& raw) {
  for (double& cell : raw.cells) {
    if (!std::isnan(cell)) cell = raw.text_cell(number_text(cell), 0);
  }
}

void refuse_word(const Dictionary::Entry& word, const ColumnReading& reading) {
  const std::string place = reading.place_of(word);
  if (looks_numeric(word.text))
    throw InputError(
        "{} is ambiguous, or not written as the column's other numbers are; correct it, or set "
        "data.decimal to point or comma",
        place);
  throw InputError(
      "{} is not a finite number; correct it or add it to data.missing (if the column holds codes, train "
      "with it in data.categorical)",
      place);
}

Column to_numbers(RawColumn raw, Words words, ColumnReading& reading) {
  std::vector<double> number_of_text;
  for (const auto& entry : raw.texts.entries()) number_of_text.push_back(number_of(entry, raw.style, words, reading));
  if (!number_of_text.empty()) {
    for (double& cell : raw.cells) cell = std::isnan(cell) ? number_of_text[RawColumn::text_of(cell)] : cell;
  }
  for (const double stand_in : reading.missing.numbers()) std::ranges::replace(raw.cells, stand_in, missing_number);
  if (const auto example = read_number(raw.styled_example, raw.style))
    reading.note(fmt::format("{} is read as {}", cited(raw.styled_example), number_text(*example)));
  return {reading.name, ColumnKind::numeric, std::move(raw.cells)};
}

Column to_categories(RawColumn raw, const ColumnReading& reading) {
  return to_known_categories(std::move(raw), {}, SpellingIndex({}, category_key), reading);
}

Column to_known_categories(RawColumn raw, const std::vector<std::string>& known, const SpellingIndex& index,
                           const ColumnReading& reading) {
  Column column{reading.name, ColumnKind::categorical, {}, {}, known};
  column.codes = codes_of_cells(raw, [&](const std::string& text) {
    if (const auto same = index.find_exactly(text); same && !text.empty()) return *same;
    if (reading.is_missing_category(text)) return Column::missing_code;
    const auto alike = reading.verbatim ? std::nullopt : index.find(text);
    return alike ? *alike : add_category(column, text);
  });
  return column;
}

void merge_spellings(Column& column, SpellingIndex::Key key, ColumnReading& reading) {
  if (reading.verbatim) return;
  const std::vector<std::size_t> counts = count_codes(column.codes, column.categories.size());
  const std::vector<std::string> spellings = std::exchange(column.categories, {});
  std::vector<std::int32_t> by_frequency(spellings.size());
  std::iota(by_frequency.begin(), by_frequency.end(), 0);
  std::ranges::sort(by_frequency, [&](auto a, auto b) {
    return counts[a] != counts[b] ? counts[a] > counts[b] : spellings[a] < spellings[b];
  });
  std::unordered_map<std::string, std::int32_t> code_of_key;
  std::vector<std::int32_t> new_codes(spellings.size());
  std::string example;
  for (const std::int32_t old : by_frequency) {
    const auto [place, fresh] = code_of_key.emplace(key(spellings[old]), 0);
    if (fresh) place->second = add_category(column, spellings[old]);
    new_codes[old] = place->second;
    if (!fresh && example.empty()) example = cited(spellings[old]) + " as " + cited(column.categories[place->second]);
  }
  recode(column.codes, new_codes);
  if (example.empty()) return;
  reading.note(fmt::format("merged {}, such as {} (data.verbatim keeps them apart)",
                           count_text(spellings.size() - column.categories.size(), "other spelling"), example));
}

void recode(std::vector<std::int32_t>& codes, const std::vector<std::int32_t>& new_codes) {
  for (std::int32_t& code : codes) code = code == Column::missing_code ? code : new_codes[code];
}

std::vector<std::size_t> count_codes(const std::vector<std::int32_t>& codes, std::size_t categories) {
  std::vector<std::size_t> counts(categories);
  for (const std::int32_t code : codes) {
    if (code != Column::missing_code) ++counts[code];
  }
  return counts;
}

}  // namespace rulegen::reading
