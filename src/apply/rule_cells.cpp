#include "rule_cells.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rulegen/core/display.hpp"
#include "rulegen/core/text.hpp"
#include "rulegen/data/dates.hpp"
#include "rulegen/data/names.hpp"
#include "rulegen/report/csv.hpp"

namespace rulegen {
namespace {

/// A column that is not there yet is added as optional and numeric, which reads True and False too.
std::size_t position_among(std::vector<WantedColumn>& columns, const std::string& name) {
  const std::size_t position = std::ranges::find(columns, name, &WantedColumn::name) - columns.begin();
  if (position == columns.size()) columns.push_back({.name = name, .optional = true});
  return position;
}

std::optional<bool> yes_or_no(const Column& column, std::size_t row) {
  if (column.missing(row)) return std::nullopt;
  if (!column.numeric()) return truth_value(column.categories[column.codes[row]]);
  const double number = column.numbers[row];
  return number == 0 || number == 1 ? std::optional(number == 1) : std::nullopt;
}

}  // namespace

RuleCells::RuleCells(const RuleFile& file, RuleIndex rule, bool explain, std::vector<WantedColumn>& columns) {
  const StoredBase& member = file.members.front();
  before_ = csv_cell(class_of(member.base, rule));
  if (!explain) return;
  const bool is_default = rule == member.base.rules.size();
  before_ += is_default ? ",else,no rule holds" : fmt::format(",{},", rule + 1);
  const auto precision = member.figures.empty() ? std::nullopt : member.figures[rule].precision;
  after_ = ',' + (precision ? number_text(*precision) : "");
  if (is_default) return;
  for (const Phrase& phrase : phrases_of(member.base.rules[rule], file.layout)) {
    const std::string& column = phrase.column;
    reasons_.push_back({phrase, (reasons_.empty() ? "" : " and ") + phrase_text(phrase) + " [",
                        position_among(columns, column), std::ranges::count(file.layout.dates, column) > 0});
    if (phrase.group == nullptr) continue;
    for (const std::string& dummy : phrase.group->columns) {
      reasons_.back().dummies.push_back(position_among(columns, dummy));
    }
  }
}

std::string RuleCells::Reason::value(const Table& table, std::size_t row) const {
  const Column& cells = table.columns[column];
  if (cells.missing(row)) return "missing";
  if (phrase.group != nullptr) {
    if (phrase.form == Phrase::Form::among) return printable(phrase.values.front());
    for (std::size_t i = 0; i < dummies.size(); ++i) {
      if (yes_or_no(table.columns[dummies[i]], row) == true) return printable(phrase.group->values[i]);
    }
    return "other";  // The level that has no dummy, or whose dummy this table lacks.
  }
  if (phrase.form == Phrase::Form::yes || phrase.form == Phrase::Form::no) {
    if (const auto truth = yes_or_no(cells, row)) return *truth ? "yes" : "no";
  }
  return is_date && cells.numeric() ? date_text(cells.numbers[row]) : printable(cells.text(row));
}

void RuleCells::append(const Table& table, std::size_t row, std::string& line) const {
  line += before_;
  if (!reasons_.empty()) {
    std::string because;
    for (const Reason& reason : reasons_) because.append(reason.text).append(reason.value(table, row)).push_back(']');
    line += csv_cell(because);
  }
  if (!after_.empty()) line += after_;
}

}  // namespace rulegen
