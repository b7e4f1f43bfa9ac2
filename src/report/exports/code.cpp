#include "exports/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"

namespace rulegen {
namespace {

std::string code_from(std::string_view pattern, std::string_view cell, std::string_view other = {}) {
  return fmt::format(fmt::runtime(pattern), cell, other);
}

std::string bracketed(const std::vector<std::string>& tests, std::string_view between) {
  return tests.size() == 1 ? tests.front() : '(' + joined(tests, between) + ')';
}

/// The first date and time that is not before `days`. Final zeros are dropped, so that it also sorts as text no later
/// than any spelling of that time, with or without seconds.
std::string threshold_date_text(double days) {
  constexpr double millisecond = 1 / 86'400'000.0;
  std::string text = date_text(days);
  if (parse_iso_date(text).value_or(days) < days) text = date_text(days + millisecond);
  if (text.find('.') != std::string::npos) return text.substr(0, text.find_last_not_of('0') + 1);
  return text.ends_with(":00") ? text.substr(0, text.size() - 3) : text;
}

}  // namespace

bool Identifiers::take(const std::string& name) { return taken_.insert(ignore_case_ ? lower_case(name) : name).second; }

std::string Identifiers::make(std::string_view prefix, std::string_view name) {
  std::string stem = std::string(prefix) + '_';
  for (const char letter : name.substr(0, 48)) {
    const bool plain = letter > 0 && std::isalnum(static_cast<unsigned char>(letter)) != 0;
    if (plain || stem.back() != '_') stem += plain ? letter : '_';
  }
  std::string made = stem;
  for (int copy = 2; !take(made); ++copy) made = fmt::format("{}_{}", stem, copy);
  return made;
}

PremiseCode::PremiseCode(const std::vector<CodeColumn>& columns, const std::vector<Scorecard>& scores,
                         const CodeSyntax& syntax, Identifiers& names,
                         const std::function<CodeCell(const CodeColumn&)>& cell_of)
    : syntax_(syntax) {
  for (const CodeColumn& column : columns) entries_.emplace(column.name, Entry{column, cell_of(column)});
  for (const Scorecard& score : scores) scores_[score.name] = names.make("score", score.name);
}

std::vector<std::string> PremiseCode::operator()(const std::vector<Premise>& premises) const {
  Tests tests;
  for (const Premise& premise : premises) tests.push_back(code_of(premise));
  return tests;
}

std::string PremiseCode::operator()(const Conclusion& conclusion) const {
  return conclusion.visit([&](Conclusion::Undecided) { return std::string(syntax_.nothing); },
                          [&](const std::string& name) { return syntax_.literal(name); },
                          [&](double number) { return syntax_.real(number); },
                          [&](const Conclusion::OfScore& of) { return variable_of(of.score); });
}

std::string PremiseCode::code_of(const Premise& premise) const {
  return premise.visit(
      [&](const NumberTest& test) {
        const Entry& entry = entries_.at(test.column);
        Tests tests{comparison(test)};
        if (test.or_missing) return or_missing(tests, entry);
        if (!test.below && entry.cell.missing_sorts_high) tests.push_back(entry.cell.present);
        return and_not_spelt_missing(tests, entry);
      },
      [&](const CategoryTest& test) {
        const Entry& entry = entries_.at(test.column);
        if (test.or_missing) return or_missing({membership(test)}, entry);
        // A listed category is never a spelling of a missing cell, so `in` needs no further test.
        return test.among ? membership(test) : and_not_spelt_missing({membership(test)}, entry);
      },
      [&](const MissingTest& test) {
        const Entry& entry = entries_.at(test.column);
        return test.missing ? or_missing({}, entry) : and_not_spelt_missing({entry.cell.present}, entry);
      },
      [&](const ScoreTest& test) {
        return variable_of(test.score) + (test.below ? " < " : " >= ") + syntax_.real(test.threshold);
      });
}

std::string PremiseCode::or_missing(Tests tests, const Entry& entry) const {
  tests.push_back(entry.cell.missing);
  std::ranges::move(against_spellings(entry, true), std::back_inserter(tests));
  return bracketed(tests, syntax_.either);
}

std::string PremiseCode::and_not_spelt_missing(Tests tests, const Entry& entry) const {
  std::ranges::move(against_spellings(entry, false), std::back_inserter(tests));
  return bracketed(tests, syntax_.both);
}

std::string PremiseCode::listed(std::string_view pattern, const std::string& cell,
                                const std::vector<std::string>& values) const {
  Tests items;
  for (const std::string& value : values) items.push_back(code_from(syntax_.item, cell, syntax_.literal(value)));
  return code_from(pattern, cell, joined(items, syntax_.between_items));
}

std::string PremiseCode::comparison(const NumberTest& test) const {
  const auto& [column, cell] = entries_.at(test.column);
  const bool is_date = column.kind == CodeColumn::Kind::date;
  return cell.value + (test.below ? " < " : " >= ") +
         (is_date ? syntax_.date_literal(threshold_date_text(test.threshold)) : syntax_.threshold(test.threshold));
}

std::string PremiseCode::membership(const CategoryTest& test) const {
  const auto& [column, cell] = entries_.at(test.column);
  std::vector<std::string> texts;
  for (const std::string& category : test.categories) {
    std::ranges::copy(column.spellings.at(category), std::back_inserter(texts));
  }
  return listed(test.among ? syntax_.among : syntax_.outside, cell.value, texts);
}

PremiseCode::Tests PremiseCode::against_spellings(const Entry& entry, bool equal) const {
  const auto& [column, cell] = entry;
  if (!cell.text.empty()) {
    std::vector<std::string> texts = cell.blanks;
    texts.insert(texts.end(), column.missing.begin(), column.missing.end());
    return texts.empty() ? Tests() : Tests{listed(equal ? syntax_.among : syntax_.outside, cell.text, texts)};
  }
  const bool is_date = column.kind == CodeColumn::Kind::date;
  std::set<double> values;
  for (const std::string& text : column.missing) {
    if (const auto value = is_date ? parse_iso_date(text) : parse_number(text)) values.insert(*value);
  }
  Tests tests;
  for (const double value : values) {
    tests.push_back(code_from(equal ? syntax_.equals : syntax_.differs, cell.value,
                              is_date ? syntax_.date_literal(date_text(value)) : number_text(value)));
  }
  return tests;
}

std::string real_literal(double number) {
  const std::string text = number_text(number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string with_escapes(std::string_view text, std::string_view special, char escape) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) escaped += escape;
    escaped += letter;
  }
  return escaped;
}

}  // namespace rulegen
