#include "exports/code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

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

PremiseCode::PremiseCode(const std::vector<CodeColumn>& columns, const CodeSyntax& syntax,
                         const std::function<CodeCell(const CodeColumn&)>& cell_of)
    : syntax_(syntax) {
  for (const CodeColumn& column : columns) entries_.emplace(column.name, Entry{column, cell_of(column)});
}

std::vector<std::string> PremiseCode::operator()(const Rule& rule) const {
  Tests tests;
  for (const Premise& premise : rule.premises) tests.push_back(code_of(premise));
  return tests;
}

std::string PremiseCode::code_of(const Premise& whole) const {
  const FlatPremise premise = whole.flat();
  const Entry& entry = entries_.at(premise.column);
  const bool holds_on_missing = premise.op == Op::missing || (premise.or_missing && premise_kind(whole));
  Tests tests;
  if (premise_kind(whole)) tests.push_back(comparison(premise, entry));
  if (holds_on_missing) {
    tests.push_back(entry.cell.missing);
  } else if (premise.op == Op::present || (premise.op == Op::at_least && entry.cell.missing_sorts_high)) {
    tests.push_back(entry.cell.present);
  }
  // A listed category is never a spelling of a missing cell, so `in` needs no further test.
  if (holds_on_missing || premise.op != Op::in) {
    std::ranges::move(against_spellings(entry, holds_on_missing), std::back_inserter(tests));
  }
  return bracketed(tests, holds_on_missing ? syntax_.either : syntax_.both);
}

std::string PremiseCode::listed(std::string_view pattern, const std::string& cell,
                                const std::vector<std::string>& values) const {
  Tests items;
  for (const std::string& value : values) items.push_back(code_from(syntax_.item, cell, syntax_.literal(value)));
  return code_from(pattern, cell, joined(items, syntax_.between_items));
}

std::string PremiseCode::comparison(const FlatPremise& premise, const Entry& entry) const {
  if (premise.op == Op::less || premise.op == Op::at_least) {
    const bool is_date = entry.column.kind == CodeColumn::Kind::date;
    return entry.cell.value + (premise.op == Op::less ? " < " : " >= ") +
           (is_date ? syntax_.date_literal(threshold_date_text(premise.value)) : number_text(premise.value));
  }
  std::vector<std::string> texts;
  for (const std::string& category : premise.values) {
    std::ranges::copy(entry.column.spellings.at(category), std::back_inserter(texts));
  }
  return listed(premise.op == Op::in ? syntax_.among : syntax_.outside, entry.cell.value, texts);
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

std::string with_escapes(std::string_view text, std::string_view special, char escape) {
  std::string escaped;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) escaped += escape;
    escaped += letter;
  }
  return escaped;
}

}  // namespace rulegen
