#include "input_column.hpp"

#include <algorithm>

#include "rulegen/core/error.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/names.hpp"

namespace rulegen::importer {
namespace {

/// Stands for a text that spells no number. No cell can be mistaken for it, since cells are finite.
constexpr double not_numeric = infinity;

NumberMap::Cases numeric_words(const std::map<std::string, double>& words) {
  NumberMap::Cases cases;
  for (const auto& [text, word] : words) {
    if (const auto number = parse_number(trimmed(text))) cases.emplace_back(*number, word);
  }
  return cases;
}

double number_in(const std::string& text) {
  if (const auto truth = truth_value(text)) return *truth ? 1 : 0;
  return parse_number(text).value_or(not_numeric);
}

}  // namespace

Vocabulary::Vocabulary(const std::map<std::string, double>& words)
    : by_text_(words.begin(), words.end()), by_number_(numeric_words(words), unknown) {
  for (const auto& [text, word] : words) by_text_.emplace(trimmed(text), word);
  // pandas makes a blank cell "nan" and leaves "?" as it is, while the table reader takes both as missing.
  for (const char* spelling : {"", "nan", "?"}) {
    if (missing_ == unknown) missing_ = of_text(spelling);
  }
}

bool Vocabulary::spells(const std::string& text, double word) const {
  return word != missing_ && of_text(std::string(trimmed(text))) == word;
}

double Vocabulary::of_text(const std::string& text) const {
  const auto found = by_text_.find(text);
  return found == by_text_.end() ? unknown : found->second;
}

ColumnConverter::ColumnConverter(const InputColumn& input, const Column& column) : input_(input), column_(column) {
  if (column.numeric()) return;
  const bool text = input.type == Type::text;
  by_code_.push_back(text ? input.vocabulary.of_missing() : no_number);
  for (const std::string& category : column.categories) {
    by_code_.push_back(text ? input.vocabulary.of_text(category) : number_in(category));
  }
}

const double* ColumnConverter::block(std::size_t first, std::size_t rows, Buffer<double>& spare) const {
  const double* numbers = spare.data();
  if (!column_.numeric()) {
    for (std::size_t row = 0; row < rows; ++row) spare[row] = by_code_[column_.codes[first + row] + 1];
  } else if (input_.type == Type::text) {
    for (std::size_t row = 0; row < rows; ++row) spare[row] = input_.vocabulary.of_number(column_.numbers[first + row]);
  } else if (rows < block_rows) {
    std::copy_n(&column_.numbers[first], rows, spare.begin());
  } else {
    numbers = &column_.numbers[first];
  }
  std::fill(spare.begin() + rows, spare.end(), 0);
  if (input_.type != Type::text && !(is_real(input_.type) && column_.numeric())) check(numbers, first, rows);
  return numbers;
}

void ColumnConverter::check(const double* numbers, std::size_t first, std::size_t rows) const {
  const bool whole = !is_real(input_.type);
  for (std::size_t row = 0; row < rows; ++row) {
    if (numbers[row] != not_numeric && (!whole || numbers[row] == std::trunc(numbers[row]))) continue;
    const std::string cell =
        column_.missing(first + row) ? "a missing cell" : fmt::format("'{}'", column_.text(first + row));
    throw InputError("column '{}' has {}, where the network takes {}", column_.name, cell,
                     whole ? "a whole number" : "a number");
  }
}

}  // namespace rulegen::importer
