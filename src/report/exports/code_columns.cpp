#include "exports/code_columns.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/wording.hpp"

namespace rulegen {
namespace {

/// How Python and databases print the value of `text`, once it is stored as a number or a boolean.
std::vector<std::string> typed_spellings(const std::string& text, bool is_boolean) {
  if (is_boolean && truth_value(text) == true) return {"True", "true", "TRUE", "1", "1.0"};
  if (is_boolean) return {"False", "false", "FALSE", "0", "0.0"};
  const auto number = parse_number(text);
  if (!number || std::abs(*number) >= 1e15) return {};  // A double would not keep a longer code apart from the next.
  if (*number != std::trunc(*number)) return {number_text(*number)};
  const std::string whole = std::to_string(std::llround(*number));
  return {whole, whole + ".0"};
}

/// A spelling that could stand for two categories, as 7 for "7" and "007", stands only for the one that has it exactly.
std::map<std::string, std::vector<std::string>> category_spellings(const std::vector<std::string>& categories) {
  const bool is_boolean = categories.size() <= 2 &&
                          std::ranges::all_of(categories, [](auto& text) { return truth_value(text).has_value(); });
  std::map<std::string, std::vector<std::string>> spellings;
  std::map<std::string, int> claims;
  for (const std::string& category : categories) {
    spellings[category] = {category};
    for (const std::string& typed : typed_spellings(category, is_boolean)) ++claims[typed];
  }
  for (auto& [category, texts] : spellings) {
    for (std::string& typed : typed_spellings(category, is_boolean)) {
      if (claims[typed] == 1 && !spellings.contains(typed)) texts.push_back(std::move(typed));
    }
  }
  return spellings;
}

std::vector<std::string> missing_spellings(const CodeColumn& column, const Layout& layout) {
  std::vector<std::string> given = layout.missing;
  if (const auto own = layout.missing_in.find(column.name); own != layout.missing_in.end()) {
    given.insert(given.end(), own->second.begin(), own->second.end());
  }
  std::set<std::string> texts;
  for (const std::string& text : given) {
    if (column.spellings.contains(text)) continue;  // As in `predict`, a category that the rules name stays one.
    texts.insert(text);
    for (std::string& typed : typed_spellings(text, false)) texts.insert(std::move(typed));
    if (column.kind == CodeColumn::Kind::date && parse_iso_date(text + " 00:00:00")) texts.insert(text + " 00:00:00");
  }
  return {texts.begin(), texts.end()};
}

CodeColumn::Kind code_kind(const ColumnUse& use, bool in_sum, const RuleFile& file) {
  if (use.kind != ColumnKind::numeric) return CodeColumn::Kind::category;
  if (std::ranges::count(file.layout.dates, use.name) > 0) return CodeColumn::Kind::date;
  if (is_yes_no(use.name, file.layout)) return CodeColumn::Kind::yes_no;
  // A file that lists no yes/no columns may be older, or written by hand. Their thresholds then give them away.
  if (!file.seen.empty() || in_sum) return CodeColumn::Kind::number;
  for (const Premise* premise : use.tests) {
    const auto* test = premise->as<NumberTest>();
    if (test != nullptr && test->threshold != 1 && test->threshold != 0.5) return CodeColumn::Kind::number;
  }
  return CodeColumn::Kind::yes_no;
}

}  // namespace

bool CodeColumn::has_typed_categories() const {
  return std::ranges::any_of(spellings, [](const auto& of) { return parse_number(of.first) || truth_value(of.first); });
}

std::vector<CodeColumn> code_columns(const RuleFile& file) {
  std::set<std::string_view> summed;
  for (const Scorecard& score : file.members.front().base.scores) {
    for (const ScoreTerm& term : score.terms) summed.insert(term.column);
  }
  std::vector<CodeColumn> columns;
  for (const ColumnUse& use : columns_of(file)) {
    const bool in_sum = summed.contains(use.name);
    columns.push_back({use.name, code_kind(use, in_sum, file), category_spellings(use.categories), {}, in_sum});
    columns.back().missing = missing_spellings(columns.back(), file.layout);
  }
  return columns;
}

}  // namespace rulegen
